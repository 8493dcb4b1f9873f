; The pass runs in opt, with the signature's words as its parameter: version 1.1, and one root descriptor for u2.
;
; RUN: opt -S -passes='shader-root-signature<2.1.24.0.0.0.4.0.36.2.0.0>' %s | FileCheck %s
; RUN: sed 's/; SIZE//' %s | not opt -S -passes='shader-root-signature<2.1.24.0.0.0.4.0.36.2.0.0>' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=ASKED

; CHECK: @llvm.shader.buffer.at(
; ASKED: u2, space 0 is a root descriptor, which has no size; put it in a descriptor table

define void @main() {
  %u2 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %u2, i32 0, i32 4, i32 0, i32 1)
  ; SIZE %size = call i32 @llvm.shader.buffer.size.rwbuffer(target("shader.rwbuffer") %u2)
  ret void
}

declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.size.rwbuffer(target("shader.rwbuffer"))
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 2, !"writable", i1 true}
