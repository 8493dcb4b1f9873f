; RUN: shader-opt -passes=shader-expand-atomics %s | FileCheck %s
; RUN: sed 's/atomicrmw sub/atomicrmw nand/' %s | not shader-opt -passes=shader-expand-atomics - 2>&1 | FileCheck %s --check-prefix=NAND

; NAND: error: unsupported instruction 'atomicrmw' on i32

target datalayout = "e-p:32:32-i64:64-n32"

@shared = external addrspace(3) global i32
@private = global i32 0

; CHECK-LABEL: @relaxed(
; CHECK-NEXT:  [[NEGATED:%.+]] = sub i32 0, %x
; CHECK-NEXT:  [[OLD:%.+]] = call i32 @llvm.shader.shared.atomic{{.+}} @shared, i32 0, i32 [[NEGATED]], token none)
; CHECK-NEXT:  ret i32 [[OLD]]
define i32 @relaxed(i32 %x) {
  %old = atomicrmw sub ptr addrspace(3) @shared, i32 %x monotonic
  ret i32 %old
}

; The operation orders nothing, so barriers do.
; CHECK-LABEL: @ordered(
; CHECK-NEXT:  @llvm.shader.barrier
; CHECK-NEXT:  [[OLD:%.+]] = call i32 @llvm.shader.shared.atomic{{.+}}, i32 2, i32 1)
; CHECK-NEXT:  @llvm.shader.barrier
; CHECK-NEXT:  icmp eq i32 [[OLD]], 1
define i1 @ordered() {
  %pair = cmpxchg ptr addrspace(3) @shared, i32 1, i32 2 seq_cst seq_cst
  %succeeded = extractvalue { i32, i1 } %pair, 1
  ret i1 %succeeded
}

; CHECK-LABEL: @unshared(
; CHECK-NEXT:  load i32, ptr @private
; CHECK-NEXT:  xor
; CHECK-NEXT:  store i32
define void @unshared() {
  atomicrmw xor ptr @private, i32 1 seq_cst
  ret void
}
