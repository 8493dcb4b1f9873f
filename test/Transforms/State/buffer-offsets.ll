; An access counts its components, and the size never wraps.
;
; RUN: shader-opt -passes='shader-buffer-offsets<buffer-offset=24>' %s | FileCheck %s
; CHECK: [[MOST:%.+]] = call i32 @llvm.umax.i32(i32 %size, i32 24)
; CHECK: [[SIZE:%.+]] = sub i32 [[MOST]], 24
; CHECK: [[I:%.+]] = mul i32 [[SIZE]], 2
; CHECK: [[J:%.+]] = add i32 [[I]], 3
; CHECK: buffer.store{{.*}}, i32 [[J]], i32 8, i32 8, i64 1)
;
; RUN: not shader-opt -passes='shader-buffer-offsets<buffer-offset=4>' %s 2>&1 | FileCheck %s --check-prefix=SPLIT
; SPLIT: error: the offset of u must be a multiple of 8

define void @main() {
  %u = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %size = call i32 @llvm.shader.buffer.size.rwbuffer(target("shader.rwbuffer") %u)
  call void @llvm.shader.buffer.store.i64(target("shader.rwbuffer") %u, i32 %size, i32 16, i32 8, i64 1)
  ret void
}

declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.size.rwbuffer(target("shader.rwbuffer"))
declare void @llvm.shader.buffer.store.i64(target("shader.rwbuffer"), i32, i32, i32, i64)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"storage_buffer", !"slot", !"u", !"writable", i1 true}
