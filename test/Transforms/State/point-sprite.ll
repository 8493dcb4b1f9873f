; A read of y and z of a texture coordinate becomes (t, 0). Colours stay.
;
; RUN: shader-opt -passes='shader-point-sprite<point-sprite=on>' %s | FileCheck %s
; RUN: shader-opt -passes='shader-point-sprite<point-sprite=spec:1>' %s | FileCheck %s --check-prefix=SPEC

; CHECK-NOT:  input.load.v2f32(i32 0,
; CHECK:      [[T:%.+]] = call float @llvm.shader.input.load.f32(i32 2, i32 0, i32 1,
; CHECK-NEXT: insertelement <2 x float> <float poison, float 0.000000e+00>, float [[T]], i32 0
; CHECK-NEXT: %b = call <2 x float> @llvm.shader.input.load.v2f32(i32 1,
; CHECK:      !"builtin", !"point_coord"

; SPEC:      [[ON:%.+]] = icmp ne i32
; SPEC-NEXT: [[OWN:%.+]] = call <2 x float> @llvm.shader.input.load.v2f32(i32 0, i32 0, i32 1,
; SPEC-NEXT: select {{.*}}i1 [[ON]], <2 x float> %{{.+}}, <2 x float> [[OWN]]

define void @main() {
  %a = call <2 x float> @llvm.shader.input.load.v2f32(i32 0, i32 0, i32 1, token none)
  %b = call <2 x float> @llvm.shader.input.load.v2f32(i32 1, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v2f32(i32 0, i32 0, i32 0, <2 x float> %a, token none)
  call void @llvm.shader.output.store.v2f32(i32 0, i32 0, i32 2, <2 x float> %b, token none)
  ret void
}

declare <2 x float> @llvm.shader.input.load.v2f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v2f32(i32, i32, i32, <2 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!shader.outputs = !{!3}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"semantic", !"TEXCOORD", !"location", i32 0}
!2 = !{!"semantic", !"COLOR", !"location", i32 8, !"sampling", !"centroid"}
!3 = !{!"location", i32 0}
