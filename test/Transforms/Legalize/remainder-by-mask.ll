; A remainder by a power of two needs no division, but the sign bit is no such divisor.
; RUN: shader-opt -passes=shader-expand-operations %s | FileCheck %s

; CHECK:      [[SIGN:%.+]] = ashr i32 %n, 31
; CHECK-NEXT: [[BIAS:%.+]] = and i32 [[SIGN]], 7
; CHECK-NEXT: [[SUM:%.+]] = add i32 %n, [[BIAS]]
; CHECK-NEXT: [[LOW:%.+]] = and i32 [[SUM]], 7
; CHECK-NEXT: sub i32 [[LOW]], [[BIAS]]
; CHECK:      sdiv i32 %n, -2147483648
define void @main() {
  %n = load i32, ptr @x
  %by.eight = srem i32 %n, 8
  store i32 %by.eight, ptr @x
  %by.least = srem i32 %n, -2147483648
  store i32 %by.least, ptr @x
  ret void
}

@x = global i32 0

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
