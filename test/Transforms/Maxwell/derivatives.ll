; RUN: shader-opt -passes=shader-maxwell-derivatives %s | FileCheck %s --implicit-check-not='call{{.*}}maxwell'

; The top bits of the mask, 0x99, are the upper left lane's.
; CHECK-LABEL: @across(
; CHECK-NEXT:  [[D:%.+]] = call float @llvm.shader.deriv.x.f32(float %v, i32 2)
; CHECK-NEXT:  ret float [[D]]
define float @across(float %v) {
  %other = call float @llvm.shader.quad.swap.f32(float %v, i32 0)
  %slope = call float @llvm.shader.maxwell.swizzle.add(float %other, float %v, i32 153)
  ret float %slope
}

; 0x5a subtracts the lower row from the upper.
; CHECK-LABEL: @upward(
; CHECK-NEXT:  [[D:%.+]] = call float @llvm.shader.deriv.y.f32(float %v, i32 2)
; CHECK-NEXT:  [[N:%.+]] = fneg float [[D]]
; CHECK-NEXT:  ret float [[N]]
define float @upward(float %v) {
  %other = call float @llvm.shader.quad.swap.f32(float %v, i32 1)
  %slope = call float @llvm.shader.maxwell.swizzle.add(float %other, float %v, i32 90)
  ret float %slope
}

; A swap of rows under the mask of columns is no derivative.
; CHECK-LABEL: @mismatched(
; CHECK-NOT:   deriv
; CHECK:       fsub float %other, %v
; CHECK:       fsub float %v, %other
; CHECK:       select
define float @mismatched(float %v) {
  %other = call float @llvm.shader.quad.swap.f32(float %v, i32 1)
  %mixed = call float @llvm.shader.maxwell.swizzle.add(float %other, float %v, i32 153)
  ret float %mixed
}

define void @main() {
  ret void
}

declare float @llvm.shader.quad.swap.f32(float, i32)
declare float @llvm.shader.maxwell.swizzle.add(float, float, i32)

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
