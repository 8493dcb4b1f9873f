; The test of a loop is negated, and the same test outside a loop is not.
; RUN: shader-opt -passes=shader-expose-loop-bounds %s | FileCheck %s

; CHECK:      [[STOP:%.+]] = xor i1 %go, true
; CHECK-NEXT: br i1 [[STOP]], label %exit, label %body
; CHECK:      br i1 %both, label %then, label %end
define void @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %below = icmp ult i32 %i, 4
  %missing = load i1, ptr @flag
  %go = and i1 %below, %missing
  br i1 %go, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %loop
exit:
  %last = phi i32 [ %i, %loop ]
  %early = icmp ult i32 %last, 4
  %both = and i1 %early, %missing
  br i1 %both, label %then, label %end
then:
  br label %end
end:
  ret void
}

@flag = global i1 false

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
