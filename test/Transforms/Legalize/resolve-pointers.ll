; RUN: shader-opt -passes=shader-resolve-pointers %s | FileCheck %s --implicit-check-not='phi ptr'

target datalayout = "e-p:32:32-i64:64-n32"

@a = global [8 x i32] zeroinitializer
@b = global [8 x i32] zeroinitializer

; A pointer that walks one array is an offset, and needs no branch.
; CHECK-LABEL: @walk(
; CHECK:       [[OFFSET:%.+]] = phi i32 [ 0, %entry ], [ [[NEXT:%.+]], %loop ]
; CHECK-NEXT:  [[P:%.+]] = getelementptr i8, ptr @a, i32 [[OFFSET]]
; CHECK-NEXT:  store i32 1, ptr [[P]]
; CHECK-NEXT:  [[NEXT]] = add i32 [[OFFSET]], 4
; CHECK-NEXT:  icmp eq i32 [[NEXT]], 32
define void @walk() {
entry:
  br label %loop
loop:
  %p = phi ptr [ @a, %entry ], [ %next, %loop ]
  store i32 1, ptr %p
  %next = getelementptr i32, ptr %p, i32 1
  %done = icmp eq ptr %next, getelementptr (i8, ptr @a, i32 32)
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @either(
; CHECK:       br i1
; CHECK:       [[X:%.+]] = phi i32
; CHECK-NEXT:  ret i32 [[X]]
; CHECK:       getelementptr i8, ptr @a
; CHECK:       getelementptr i8, ptr @b
define i32 @either(i1 %c, i32 %i) {
  %array = select i1 %c, ptr @a, ptr @b
  %p = getelementptr i32, ptr %array, i32 %i
  %x = load i32, ptr %p
  ret i32 %x
}

; `reg2mem` keeps pointers in variables.
; CHECK-LABEL: @stored(
; CHECK-NEXT:  store i32 1, ptr @a
define void @stored() {
  %slot = alloca ptr
  store ptr @a, ptr %slot
  %p = load ptr, ptr %slot
  store i32 1, ptr %p
  ret void
}
