; RUN: shader-opt -passes=shader-legalize-instructions %s | FileCheck %s

; CHECK-LABEL: @booleans(
; CHECK-NEXT:  [[BIT:%.+]] = and i32 %x, 1
; CHECK-NEXT:  [[ODD:%.+]] = icmp ne i32 [[BIT]], 0
; CHECK-NEXT:  [[SUM:%.+]] = xor i1 [[ODD]], %c
; CHECK-NEXT:  ret i1 [[SUM]]
define i1 @booleans(i32 %x, i1 %c) {
  %odd = trunc i32 %x to i1
  %sum = add i1 %odd, %c
  %r = freeze i1 %sum
  ret i1 %r
}

; Both uses must see one value.
; CHECK-LABEL: @frozen(
; CHECK-NEXT:  sub i32 0, 0
define i32 @frozen() {
  %any = freeze i32 poison
  %r = sub i32 %any, %any
  ret i32 %r
}

; The high word counts too.
; CHECK-LABEL: @wide_switch(
; CHECK-NEXT:  [[IS:%.+]] = icmp eq i64 %x, 4294967296
; CHECK-NEXT:  [[CASE:%.+]] = select i1 [[IS]], i32 0, i32 1
; CHECK-NEXT:  switch i32 [[CASE]], label %other [
; CHECK-NEXT:  i32 0, label %large
define void @wide_switch(i64 %x) {
  switch i64 %x, label %other [ i64 4294967296, label %large ]
large:
  ret void
other:
  ret void
}
