; RUN: opt -passes=shader-delete-loops -S %s | FileCheck %s

@flag = external addrspace(3) global i32

; CHECK-LABEL: @idle(
; CHECK:       loop:
; CHECK-NOT:     br i1
; CHECK:         br label %exit
; CHECK-NOT:   latch:
define void @idle(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %i, 7
  br i1 %found, label %break, label %latch
break:
  br label %exit
latch:
  %next = add i32 %i, 3
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @result_is_used(
; CHECK:         br i1 %more, label %loop
define i32 @result_is_used(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 3
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}

; CHECK-LABEL: @exit_decides(
; CHECK:         br i1 %more, label %loop
define i32 @exit_decides(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %i, 9
  br i1 %found, label %exit, label %latch
latch:
  %next = add i32 %i, 3
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %result = phi i32 [ 1, %loop ], [ 0, %latch ]
  ret i32 %result
}

; CHECK-LABEL: @waits(
; CHECK:         br i1 %more, label %loop
define void @waits() {
entry:
  br label %loop
loop:
  %seen = load i32, ptr addrspace(3) @flag
  %more = icmp eq i32 %seen, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @endless(
; CHECK:       loop:
; CHECK-NOT:   br
; CHECK:       ret void
define void @endless() {
  br label %loop
loop:
  br label %loop
}
