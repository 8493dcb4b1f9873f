; RUN: opt '-passes=shader-match-interpolation<scale-by-w;next=pixel;FOG0=flat:center;1=no_perspective:center>,shader-verify' -S %s | FileCheck %s
; RUN: opt '-passes=shader-match-interpolation<scale-by-w;next=geometry;1=no_perspective:center>' -S %s | not grep -E 'fmul|scaled_by_w'
; RUN: not opt '-passes=shader-match-interpolation<1=sharp:center>' -S %s 2>&1 | grep "unknown parameter '1=sharp:center'"

; CHECK:      [[W:%.+]] = call float @llvm.shader.output.load.f32(i32 0, i32 0, i32 3,
; CHECK-NEXT: [[PLAIN:%.+]] = call float @llvm.shader.output.load.f32(i32 2,
; CHECK-NEXT: [[SCALED:%.+]] = fmul {{.*}}[[PLAIN]], [[W]]
; CHECK-NEXT: @llvm.shader.output.store.f32(i32 2, i32 0, i32 0, float [[SCALED]],
define void @main() {
  ret void
}

; A semantic matches wherever its location is.
; CHECK: !"FOG", {{.*}}!"interpolation", !"flat"
; CHECK: !"location", i32 1, {{.*}}!"scaled_by_w", i1 true
!shader.interface = !{!0}
!shader.outputs = !{!1, !2, !3}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"builtin", !"position"}
!2 = !{!"semantic", !"FOG", !"location", i32 0, !"components", i32 1}
!3 = !{!"location", i32 1, !"components", i32 1}
