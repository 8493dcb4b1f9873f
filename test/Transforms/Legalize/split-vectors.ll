; RUN: shader-opt -passes=shader-split-vectors %s | FileCheck %s

; Only the components that are used are computed, and they keep their flags.
; CHECK-LABEL:   @wide(
; CHECK-NOT:     <8 x
; CHECK-COUNT-2: fmul contract float
; CHECK-NOT:     fmul
; CHECK:         ret <2 x float>
define <2 x float> @wide(<4 x float> %a, <4 x float> %b) {
  %both = shufflevector <4 x float> %a, <4 x float> %b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %squares = fmul contract <8 x float> %both, %both
  %r = shufflevector <8 x float> %squares, <8 x float> poison, <2 x i32> <i32 0, i32 7>
  ret <2 x float> %r
}

; CHECK-LABEL: @legal(
; CHECK-NEXT:  add <3 x i32> %a, %a
define <3 x i32> @legal(<3 x i32> %a) {
  %r = add <3 x i32> %a, %a
  ret <3 x i32> %r
}
