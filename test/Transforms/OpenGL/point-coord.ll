; RUN: opt -passes=shader-flip-point-coord,shader-flip-point-coord,shader-verify -S %s | FileCheck %s

; Only y is flipped, and only once.
; CHECK:      %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0,
; CHECK-NEXT: [[Y:%.+]] = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1,
; CHECK-NEXT: [[FLIPPED:%.+]] = fsub contract float 1.0{{.*}}, [[Y]]
; CHECK-NEXT: fadd float %x, [[FLIPPED]]
; CHECK:      [[AGAIN:%.+]] = fsub contract float 1.0
; CHECK:      insertelement <2 x float> {{.+}}, float [[AGAIN]], i32 1
define void @main() {
  %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %y = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1, token none)
  %sum = fadd float %x, %y
  %both = call <2 x float> @llvm.shader.input.load.v2f32(i32 0, i32 0, i32 0, token none)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare <2 x float> @llvm.shader.input.load.v2f32(i32, i32, i32, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"builtin", !"point_coord"}
