; RUN: shader-opt -O0 %s -o %t.spv && %validate-spirv %t.spv
; RUN: shader-opt -O0 --target=spirv -S %s | FileCheck %s

; The two views of one writable buffer share its binding, and say so.
; CHECK-DAG: OpDecorate %raw NonWritable
; CHECK-DAG: OpDecorate %items Binding 2
; CHECK-DAG: OpDecorate %items_0 Binding 2
; CHECK-DAG: OpDecorate %items Aliased
; CHECK-DAG: OpDecorate %items_0 Aliased

; A read past the declared size makes the uniform buffer longer.
; CHECK: OpTypeArray %v4uint %uint_3
define void @main() {
  %constants = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %raw = call target("shader.buffer") @llvm.shader.handle.buffer(i32 1, i32 0, i1 false)
  %items = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 2, i32 0, i1 false)
; CHECK: OpAccessChain {{%[a-zA-Z_]+}} %constants %uint_0 %uint_2 %uint_1
; CHECK: [[I:%[0-9]+]] = OpLoad %uint
  %i = call i32 @llvm.shader.buffer.load.i32(target("shader.buffer") %constants, i32 0, i32 0, i32 36)

; Each word of a raw buffer has its own bounds check.
; CHECK-COUNT-2: OpLoad %uint
  %pair = call <2 x i32> @llvm.shader.buffer.load.v2i32(target("shader.buffer") %raw, i32 %i, i32 8, i32 0)

; An element of a structured buffer needs no index arithmetic.
; CHECK:      OpCompositeConstruct %v2uint
; CHECK-NEXT: OpAccessChain {{.*}} %items %uint_0 [[I]] %uint_1
; CHECK-NEXT: OpStore
; CHECK-NEXT: OpAccessChain {{.*}} %items_0 %uint_0 [[I]] %uint_1
; CHECK-NEXT: OpAtomicUMax
  call void @llvm.shader.buffer.store.v2i32(target("shader.rwbuffer") %items, i32 %i, i32 16, i32 8, <2 x i32> %pair)
  %old = call i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer") %items, i32 %i, i32 16, i32 4, i32 7, i32 1, token none)
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.load.i32(target("shader.buffer"), i32, i32, i32)
declare <2 x i32> @llvm.shader.buffer.load.v2i32(target("shader.buffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.v2i32(target("shader.rwbuffer"), i32, i32, i32, <2 x i32>)
declare i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer"), i32, i32, i32, i32, i32, token)

!shader.interface = !{!0}
!shader.resources = !{!1, !2, !3}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"name", !"constants", !"descriptor", !"uniform_buffer", !"size", i32 16, !"set", i32 0, !"binding", i32 0}
!2 = !{!"name", !"raw", !"descriptor", !"storage_buffer", !"set", i32 0, !"binding", i32 1}
!3 = !{!"name", !"items", !"descriptor", !"storage_buffer", !"writable", i1 true, !"stride", i32 16, !"set", i32 0, !"binding", i32 2}
