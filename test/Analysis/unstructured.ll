; The analysis refuses what a target could not write.
; RUN: split-file %s %t
; RUN: not shader-opt -passes=shader-print-structure %t/shared-merge.ll 2>&1 | FileCheck %s
; RUN: not shader-opt -passes=shader-print-structure %t/out-of-order.ll 2>&1 | FileCheck %s
; RUN: not shader-opt -passes=shader-print-structure %t/two-back-edges.ll 2>&1 | FileCheck %s
; RUN: not shader-opt -passes=shader-print-structure %t/fallthrough.ll 2>&1 | FileCheck %s

; CHECK: error: control flow is not structured

;--- shared-merge.ll
define void @f(i1 %a, i1 %b) {
  br i1 %a, label %inner, label %join
inner:
  br i1 %b, label %then, label %join
then:
  br label %join
join:
  ret void
}

;--- out-of-order.ll
define void @f() {
  br label %second
third:
  ret void
second:
  br label %third
}

;--- two-back-edges.ll
define void @f(i1 %a) {
  br label %loop
loop:
  br i1 %a, label %loop, label %latch
latch:
  br label %loop
}

;--- fallthrough.ll
define void @f(i32 %x) {
  switch i32 %x, label %second [ i32 0, label %first ], !shader.case.blocks !{i32 2}
first:
  br label %second
second:
  br label %join
join:
  ret void
}
