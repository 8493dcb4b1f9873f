; RUN: shader-opt -passes=shader-expand-memory %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-n32"

@floats = global [64 x float] zeroinitializer

; A short fill is stores of the variable's own type, whatever alignment it states.
; CHECK-LABEL:   @short_fill(
; CHECK-COUNT-3: store float 0.0
; CHECK-NEXT:    ret void
define void @short_fill() {
  call void @llvm.memset.p0.i32(ptr align 1 @floats, i8 0, i32 12, i1 false)
  ret void
}

; CHECK-LABEL: @long_fill(
; CHECK:       phi i32
; CHECK:       store float 0.0
; CHECK:       icmp ult i32 %{{.+}}, 64
define void @long_fill() {
  store [64 x float] zeroinitializer, ptr @floats
  ret void
}

; The two ranges overlap, so nothing is stored before all is loaded.
; CHECK-LABEL:   @overlap(
; CHECK-NOT:     store
; CHECK-COUNT-2: load float
; CHECK-COUNT-2: store float
define void @overlap() {
  call void @llvm.memmove.p0.p0.i32(ptr getelementptr (i8, ptr @floats, i32 4), ptr @floats, i32 8, i1 false)
  ret void
}

; A length that is not known may be 0.
; CHECK-LABEL: @any_length(
; CHECK:       icmp eq i32 %{{.+}}, 0
; CHECK:       store float
define void @any_length(i32 %n) {
  %bytes = shl i32 %n, 2
  call void @llvm.memset.p0.i32(ptr @floats, i8 0, i32 %bytes, i1 false)
  ret void
}

; CHECK-LABEL: @members(
; CHECK:       store i32 1, ptr %
; CHECK:       [[SECOND:%.+]] = getelementptr i8, ptr %p, i32 8
; CHECK:       store double 2.0{{.+}}, ptr [[SECOND]]
define void @members(ptr %p) {
  store { i32, double } { i32 1, double 2.0 }, ptr %p
  ret void
}

; GVN and InstCombine mark code that never runs in these ways.
; CHECK-LABEL: @never_run(
; CHECK-NEXT:  ret i32 poison
define i32 @never_run() {
  store i8 poison, ptr null
  store i1 true, ptr poison
  %x = load i32, ptr poison
  ret i32 %x
}
