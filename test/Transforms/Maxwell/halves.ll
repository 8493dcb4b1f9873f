; RUN: shader-opt -passes=shader-maxwell-halves %s | FileCheck %s

; CHECK-LABEL: @round_trip(
; CHECK-NEXT:  ret i32 %word
define i32 @round_trip(i32 %word) {
  %pair = call <2 x float> @llvm.shader.unpack.half2x16(i32 %word)
  %again = call i32 @llvm.shader.pack.half2x16(<2 x float> %pair)
  ret i32 %again
}

; A negated half is still a half, also after a move to the other end of a word.
; CHECK-LABEL: @moved(
; CHECK:       %negated = fneg float %low
; CHECK-NEXT:  ret float %negated
define float @moved(i32 %word) {
  %pair = call <2 x float> @llvm.shader.unpack.half2x16(i32 %word)
  %low = extractelement <2 x float> %pair, i32 0
  %negated = fneg float %low
  %new = insertelement <2 x float> zeroinitializer, float %negated, i32 0
  %packed = call i32 @llvm.shader.pack.half2x16(<2 x float> %new)
  %moved = shl i32 %packed, 16
  %last = call <2 x float> @llvm.shader.unpack.half2x16(i32 %moved)
  %high = extractelement <2 x float> %last, i32 1
  ret float %high
}

; Here the pair is what rounds.
; CHECK-LABEL: @rounds(
; CHECK:       @llvm.shader.pack.half2x16(
; CHECK-NEXT:  @llvm.shader.unpack.half2x16(
define float @rounds(float %x) {
  %new = insertelement <2 x float> zeroinitializer, float %x, i32 0
  %packed = call i32 @llvm.shader.pack.half2x16(<2 x float> %new)
  %pair = call <2 x float> @llvm.shader.unpack.half2x16(i32 %packed)
  %low = extractelement <2 x float> %pair, i32 0
  ret float %low
}

; 1.0 + 2.0 is 0x4200.
; CHECK-LABEL: @constants(
; CHECK-NEXT:  ret i32 16896
define i32 @constants() {
  %pair = call <2 x float> @llvm.shader.unpack.half2x16(i32 u0x40003c00)
  %low = extractelement <2 x float> %pair, i32 0
  %high = extractelement <2 x float> %pair, i32 1
  %sum = fadd float %low, %high
  %new = insertelement <2 x float> zeroinitializer, float %sum, i32 0
  %packed = call i32 @llvm.shader.pack.half2x16(<2 x float> %new)
  ret i32 %packed
}

define void @main() {
  ret void
}

declare <2 x float> @llvm.shader.unpack.half2x16(i32)
declare i32 @llvm.shader.pack.half2x16(<2 x float>)

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
