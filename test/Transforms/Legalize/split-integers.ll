; RUN: shader-opt -passes=shader-split-integers %s | FileCheck %s --implicit-check-not=' i64' --implicit-check-not=' i8'
; RUN: sed 's/mul i33/udiv i33/; s/i33/i96/g' %s | not shader-opt -passes=shader-split-integers - 2>&1 | FileCheck %s --check-prefix=WIDE

; WIDE: error: unsupported instruction 'udiv' on i96

; LLVM's closed form for the sum of a loop's counter needs no 64-bit integers.
; CHECK-LABEL: @triangle(
; CHECK:       mul i32 %a, %b
; CHECK:       @llvm.shader.umul.high.i32(i32 %a, i32 %b)
define i32 @triangle(i32 %a, i32 %b) {
  %x = zext i32 %a to i33
  %y = zext i32 %b to i33
  %product = mul i33 %x, %y
  %half = lshr i33 %product, 1
  %r = trunc i33 %half to i32
  ret i32 %r
}

; Nothing else in this module has bytes, so they must not become a capability.
; CHECK-LABEL: @narrowed(
; CHECK-NEXT:  [[LOW:%.+]] = and i32 %x, 255
; CHECK-NEXT:  switch i32 [[LOW]], label %other [
; CHECK-NEXT:  i32 255, label %all
define void @narrowed(i32 %x) {
  %byte = trunc i32 %x to i8
  switch i8 %byte, label %other [ i8 -1, label %all ]
all:
  ret void
other:
  ret void
}

; CHECK-LABEL: @declared(
; CHECK-NEXT:  add i16 %x, 1
define i16 @declared(i16 %x) {
  %r = add i16 %x, 1
  ret i16 %r
}
