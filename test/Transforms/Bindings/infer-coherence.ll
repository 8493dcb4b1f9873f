; RUN: opt -passes=shader-infer-coherence,shader-verify -S %s | FileCheck %s
; RUN: sed 's/i32 2, i32 2, i32 1)/i32 2, i32 2, i32 2)/' %s \
; RUN:   | opt -passes=shader-infer-coherence -S | FileCheck %s --check-prefix=UNORDERED --implicit-check-not=coherent

; A barrier on buffers makes coherent what the shader both writes and reads.
; CHECK:     !"coherent_addresses", i1 true
; CHECK:     !"exchanged",{{.*}} !"coherent", i1 true
; CHECK-NOT: coherent

; One on workgroup memory alone changes nothing.
; UNORDERED: !"exchanged"
define void @main() {
  %exchanged = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %written = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)
  %counted = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 2, i32 0, i1 false)
  %far = call target("shader.rwbuffer") @llvm.shader.buffer.at(i64 4096, i32 4)
  %n = call i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer") %counted, i32 0, i32 0, i32 0, i32 0, i32 1, token none)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %exchanged, i32 %n, i32 4, i32 0, i32 1)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %far, i32 %n, i32 4, i32 0, i32 1)
  call void @llvm.shader.barrier(i32 2, i32 2, i32 1)
  %x = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %exchanged, i32 0, i32 0, i32 0)
  %y = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %far, i32 %x, i32 4, i32 0)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %written, i32 0, i32 0, i32 0, i32 %y)
  ret void
}

declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.buffer.at(i64, i32)
declare i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer"), i32, i32, i32, i32, i32, token)
declare i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)
declare void @llvm.shader.barrier(i32, i32, i32)

!shader.interface = !{!0}
!shader.resources = !{!1, !2, !3}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"name", !"exchanged", !"descriptor", !"storage_buffer", !"slot", !"0.0", !"writable", i1 true}
!2 = !{!"name", !"written", !"descriptor", !"storage_buffer", !"slot", !"0.1", !"writable", i1 true}
!3 = !{!"name", !"counted", !"descriptor", !"storage_buffer", !"slot", !"0.2", !"writable", i1 true}
