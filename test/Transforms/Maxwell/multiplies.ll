; RUN: shader-opt -passes=shader-maxwell-multiplies %s | FileCheck %s --implicit-check-not='call{{.*}}maxwell'

; XMAD, XMAD.MRG and XMAD.PSL.CBCC are one product.
; CHECK-LABEL: @three(
; CHECK-NEXT:  [[P:%.+]] = mul i32 %a, %b
; CHECK-NEXT:  [[S:%.+]] = add i32 [[P]], %c
; CHECK-NEXT:  ret i32 [[S]]
define i32 @three(i32 %a, i32 %b, i32 %c) {
  %low = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 %c, i32 0)
  %cross = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 0, i32 34)
  %all = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %cross, i32 %low, i32 275)
  ret i32 %all
}

; With another factor in the middle step, they are not.
; CHECK-LABEL: @other_factor(
; CHECK-NOT:   mul i32 %a, %b
; CHECK-COUNT-3: mul i32
define i32 @other_factor(i32 %a, i32 %b, i32 %c) {
  %low = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 0, i32 0)
  %cross = call i32 @llvm.shader.maxwell.xmad(i32 %c, i32 %b, i32 0, i32 34)
  %all = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %cross, i32 %low, i32 275)
  ret i32 %all
}

; Two steps multiply by the low half alone.
; CHECK-LABEL: @short_factor(
; CHECK-NEXT:  [[H:%.+]] = and i32 %b, 65535
; CHECK-NEXT:  [[P:%.+]] = mul i32 %a, [[H]]
; CHECK-NEXT:  ret i32 [[P]]
define i32 @short_factor(i32 %a, i32 %b) {
  %low = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 0, i32 0)
  %all = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 %low, i32 17)
  ret i32 %all
}

; CHECK-LABEL: @high_word(
; CHECK-NEXT:  [[P:%.+]] = call i32 @llvm.shader.umul{{.*}}(i32 %a, i32 %b)
; CHECK-NEXT:  ret i32 [[P]]
define i32 @high_word(i32 %a, i32 %b) {
  %low = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 0, i32 0)
  %cross = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 0, i32 2)
  %top = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 0, i32 3)
  %other = call i32 @llvm.shader.maxwell.xmad(i32 %a, i32 %b, i32 %low, i32 129)
  %carries = call i32 @llvm.shader.maxwell.add.shift(i32 %other, i32 %cross)
  %all = add i32 %carries, %top
  ret i32 %all
}

; IADD3.RS keeps the sum's 33rd bit.
; CHECK-LABEL: @carry(
; CHECK-NEXT:  ret i32 65536
define i32 @carry() {
  %sum = call i32 @llvm.shader.maxwell.add.shift(i32 -1, i32 2)
  ret i32 %sum
}

define void @main() {
  ret void
}

declare i32 @llvm.shader.maxwell.xmad(i32, i32, i32, i32)
declare i32 @llvm.shader.maxwell.add.shift(i32, i32)

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
