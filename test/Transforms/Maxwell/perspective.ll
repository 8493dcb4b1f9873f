; RUN: shader-opt -passes=shader-maxwell-perspective %s | FileCheck %s

; CHECK-LABEL: @pair(
; CHECK-NEXT:  ret float %x
define float @pair(float %x) {
  %w = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 3, token none)
  %reciprocal = fdiv contract float 1.0, %w
  %divided = fmul contract float %x, %w
  %value = fmul float %reciprocal, %divided
  ret float %value
}

; NVIDIA's compiler fuses the multiplication into a later sum.
; CHECK-LABEL: @fused(
; CHECK-NEXT:  [[S:%.+]] = fadd float %x, %y
; CHECK-NEXT:  ret float [[S]]
define float @fused(float %x, float %y) {
  %w = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 3, token none)
  %reciprocal = fdiv contract float 1.0, %w
  %divided = fmul contract float %x, %w
  %value = call float @llvm.fma.f32(float %divided, float %reciprocal, float %y)
  ret float %value
}

; A precise product is the program's own, and z is not w.
; CHECK-LABEL: @others(
; CHECK:       %sum = fadd float %first, %second
define float @others(float %x) {
  %w = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 3, token none)
  %z = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 2, token none)
  %reciprocal = fdiv contract float 1.0, %w
  %own = fmul float %x, %w
  %first = fmul float %own, %reciprocal
  %deep = fmul contract float %x, %z
  %second = fmul float %deep, %reciprocal
  %sum = fadd float %first, %second
  ret float %sum
}

define void @main() {
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"builtin", !"frag_coord"}
