; REQUIRES: target-opencl
; RUN: shader-opt -passes=shader-opencl-expand-math %s | FileCheck %s

; A precise product stays precise.
; CHECK-LABEL: @dot(
; CHECK:       [[P:%.+]] = fmul <2 x float> %x, %y
; CHECK:       [[S:%.+]] = fadd float
; CHECK-NEXT:  ret float [[S]]
define float @dot(<2 x float> %x, <2 x float> %y) {
  %d = call float @llvm.shader.dot.v2f32(<2 x float> %x, <2 x float> %y)
  ret float %d
}

; A field of all 32 bits needs no shift by 32.
; CHECK-LABEL: @whole_field(
; CHECK-NEXT:  ret i32 %x
define i32 @whole_field(i32 %x) {
  %f = call i32 @llvm.shader.bit.uextract.i32(i32 %x, i32 0, i32 32)
  ret i32 %f
}

declare float @llvm.shader.dot.v2f32(<2 x float>, <2 x float>)
declare i32 @llvm.shader.bit.uextract.i32(i32, i32, i32)
