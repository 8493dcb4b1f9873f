; RUN: shader-opt -passes=shader-guard-indices --verify-each %s | FileCheck %s

; Only an array that is read past its end gets an element of zero.
; CHECK: @table = internal constant [4 x i32] [i32 1, i32 2, i32 3, i32 0]
; CHECK: @written = internal global [8 x i32] zeroinitializer
; CHECK: @grid = internal global [2 x [3 x i32]] zeroinitializer
; CHECK: @shared = external addrspace(3) global [12 x i32]
@table = internal constant [3 x i32] [i32 1, i32 2, i32 3]
@written = internal global [8 x i32] zeroinitializer
@grid = internal global [2 x [3 x i32]] zeroinitializer
@shared = external addrspace(3) global [12 x i32]

define void @main() {
  ret void
}

; CHECK-LABEL: @loads(
; CHECK-NEXT:  %local = alloca [3 x i32]
; CHECK-NEXT:  [[LAST:%.+]] = getelementptr [3 x i32], ptr %local, i32 0, i32 2
; CHECK-NEXT:  store i32 0, ptr [[LAST]]
; CHECK-NEXT:  [[I:%.+]] = call i32 @llvm.umin.i32(i32 %i, i32 3)
; CHECK-NEXT:  %p = getelementptr [4 x i32], ptr @table, i32 0, i32 [[I]]
; CHECK-NEXT:  %a = load
; CHECK-NEXT:  [[J:%.+]] = call i32 @llvm.umin.i32(i32 %a, i32 2)
; CHECK-NEXT:  %q = getelementptr [3 x i32], ptr %local, i32 0, i32 [[J]]
; CHECK-NEXT:  %b = load
; CHECK-NEXT:  [[IN:%.+]] = icmp ult i32 %b, 3
; CHECK:       %c = load
; CHECK-NEXT:  select i1 [[IN]], i32 %c, i32 0
define i32 @loads(i32 %i) {
  %local = alloca [2 x i32]
  %p = getelementptr [3 x i32], ptr @table, i32 0, i32 %i
  %a = load i32, ptr %p
  %q = getelementptr [2 x i32], ptr %local, i32 0, i32 %a
  %b = load i32, ptr %q
  %r = getelementptr [2 x [3 x i32]], ptr @grid, i32 0, i32 1, i32 %b
  %c = load i32, ptr %r
  ret i32 %c
}

; CHECK-LABEL: @constant_index(
; CHECK-NOT:   {{load|store}}
; CHECK:       ret i32 0
define i32 @constant_index() {
  %p = getelementptr [8 x i32], ptr @written, i32 0, i32 -1
  store i32 1, ptr %p
  %a = load i32, ptr %p
  ret i32 %a
}

; The members of an element share a test and a branch, until a load intervenes.
; CHECK-LABEL: @members(
; CHECK:       [[IN:%.+]] = icmp ult i32 %base, 10
; CHECK-NOT:   {{icmp|umin}}
; CHECK:       br i1 [[IN]]
; CHECK-NOT:   br
; CHECK:       store i32 1,
; CHECK-NOT:   br
; CHECK:       store i32 2,
; CHECK:       %a = load
; CHECK:       br i1 [[IN]]
; CHECK:       %old = call i32 @llvm.shader.shared.atomic
; CHECK:       phi i32 [ %old, %{{.+}} ], [ 0, %{{.+}} ]
define i32 @members(i32 %i) {
  %base = mul i32 %i, 3
  %p = getelementptr [12 x i32], ptr addrspace(3) @shared, i32 0, i32 %base
  store i32 1, ptr addrspace(3) %p
  %second = add i32 1, %base
  %q = getelementptr [12 x i32], ptr addrspace(3) @shared, i32 0, i32 %second
  store i32 2, ptr addrspace(3) %q
  %a = load i32, ptr addrspace(3) @shared
  %third = add i32 %base, 2
  %r = getelementptr [12 x i32], ptr addrspace(3) @shared, i32 0, i32 %third
  %old = call i32 @llvm.shader.shared.atomic.i32.p3(ptr addrspace(3) %r, i32 0, i32 %a, token none)
  ret i32 %old
}

; CHECK-LABEL: @proven(
; CHECK-NOT:   {{umin|icmp ult}}
; CHECK:       ret void
define void @proven(i32 %i) {
entry:
  %masked = and i32 %i, 7
  %p = getelementptr [8 x i32], ptr @written, i32 0, i32 %masked
  store i32 1, ptr %p
  %large = icmp ugt i32 %i, 7
  br i1 %large, label %top, label %small
small:
  %q = getelementptr [8 x i32], ptr @written, i32 0, i32 %i
  store i32 2, ptr %q
  br label %bottom
bottom:
  %j = phi i32 [ 0, %small ], [ %j.next, %bottom ]
  %r = getelementptr [8 x i32], ptr @written, i32 0, i32 %j
  store i32 3, ptr %r
  %j.next = add i32 %j, 2
  %j.done = icmp eq i32 %j.next, 8
  br i1 %j.done, label %exit, label %bottom
top:
  %k = phi i32 [ 0, %entry ], [ %k.next, %body ]
  %k.done = icmp sge i32 %k, 8
  br i1 %k.done, label %exit, label %body
body:
  %s = getelementptr [8 x i32], ptr @written, i32 0, i32 %k
  store i32 4, ptr %s
  %k.next = add i32 %k, 1
  br label %top
exit:
  ret void
}

; A signed test allows a negative index, a step can miss the end, and a counter
; is one too large where its loop tests it.
; CHECK-LABEL: @not_proven(
; CHECK:       icmp ult i32 %i, 8
; CHECK:       icmp ult i32 %j, 8
; CHECK:       icmp ult i32 %k, 8
define void @not_proven(i32 %i) {
entry:
  %less = icmp slt i32 %i, 8
  br i1 %less, label %small, label %top
small:
  %q = getelementptr [8 x i32], ptr @written, i32 0, i32 %i
  store i32 2, ptr %q
  br label %bottom
bottom:
  %j = phi i32 [ 0, %small ], [ %j.next, %bottom ]
  %r = getelementptr [8 x i32], ptr @written, i32 0, i32 %j
  store i32 3, ptr %r
  %j.next = add i32 %j, 3
  %j.done = icmp eq i32 %j.next, 8
  br i1 %j.done, label %exit, label %bottom
top:
  %k = phi i32 [ 0, %entry ], [ %k.next, %top ]
  %s = getelementptr [8 x i32], ptr @written, i32 0, i32 %k
  store i32 4, ptr %s
  %k.next = add i32 %k, 1
  %k.done = icmp sge i32 %k, 8
  br i1 %k.done, label %exit, label %top
exit:
  ret void
}

declare i32 @llvm.shader.shared.atomic.i32.p3(ptr addrspace(3), i32, i32, token)

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
