; RUN: shader-opt -passes=shader-structurize %s | FileCheck %s
; RUN: shader-opt -passes=shader-structurize %s -o %t.ll
; RUN: shader-opt -passes=shader-print-structure %t.ll -o %t.again.ll 2>&1 | FileCheck %s --check-prefix=TREE
; RUN: opt -S -passes=shader-structurize %s | FileCheck %s

declare void @use(i32)

; A diamond is structured already, so it gains nothing. Its blocks get in order.
; CHECK-LABEL: @diamond(
; CHECK:       br i1 %c, label %then, label %else
; CHECK:       then:
; CHECK:       else:
; CHECK:       join:
; CHECK-NEXT:  phi i32 [ 1, %then ], [ 2, %else ]
; TREE-LABEL:  structure of diamond:
; TREE-NEXT:   code %entry
; TREE-NEXT:   if %entry
; TREE-NEXT:     code %then
; TREE-NEXT:     copy %then %join
; TREE-NEXT:   else
; TREE-NEXT:     code %else
; TREE-NEXT:     copy %else %join
; TREE-NEXT:   end
; TREE-NEXT:   code %join
; TREE-NEXT:   exit %join
define void @diamond(i1 %c) {
entry:
  br i1 %c, label %then, label %else
join:
  %x = phi i32 [ 1, %then ], [ 2, %else ]
  call void @use(i32 %x)
  ret void
else:
  br label %join
then:
  br label %join
}

; In `if (a && b) ... else ...`, two branches share the `else`. It is not copied:
; a selector says whether it is still to run.
; CHECK-LABEL: @short_circuit(
; CHECK-NOT:   @use(i32 2)
; CHECK:       [[INNER:%.+]] = phi i1 [ true, %second ], [ false, %then ]
; CHECK:       [[OUTER:%.+]] = phi i1 [ true, %entry ], [ [[INNER]], %{{.+}} ]
; CHECK-NEXT:  br i1 [[OUTER]], label %else, label %join
; CHECK:       @use(i32 2)
; CHECK-NOT:   @use
; CHECK:       ret void
define void @short_circuit(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %else
second:
  call void @use(i32 0)
  br i1 %b, label %then, label %else
then:
  call void @use(i32 1)
  br label %join
else:
  call void @use(i32 2)
  br label %join
join:
  ret void
}

; What follows an early return does not nest.
; TREE-LABEL: structure of early_returns:
; TREE:       {{^}}if %entry
; TREE:       {{^}}if not %next
; TREE:       {{^}}if %last
define void @early_returns(i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %first, label %next
first:
  ret void
next:
  br i1 %b, label %last, label %second
second:
  ret void
last:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  ret void
}

; A long else-if chain breaks out of one switch, so it neither nests nor needs
; a phi for each rung.
; CHECK-LABEL: @ladder(
; CHECK-NEXT:  r0:
; CHECK-NEXT:  switch i32 0, label
; CHECK-NOT:   phi
; CHECK:       join:
; TREE-LABEL:  structure of ladder:
; TREE-COUNT-6: {{^  }}if
; TREE-NEXT:   copy %r5 %join
define void @ladder(i1 %a, i1 %b, i1 %c, i1 %d, i1 %e, i1 %f) {
r0:
  br i1 %a, label %join, label %r1
r1:
  br i1 %b, label %join, label %r2
r2:
  br i1 %c, label %join, label %r3
r3:
  br i1 %d, label %join, label %r4
r4:
  br i1 %e, label %join, label %r5
r5:
  br i1 %f, label %join, label %r6
r6:
  br label %join
join:
  %x = phi i32 [ 0, %r0 ], [ 1, %r1 ], [ 2, %r2 ], [ 3, %r3 ], [ 4, %r4 ], [ 5, %r5 ], [ 6, %r6 ]
  call void @use(i32 %x)
  ret void
}
