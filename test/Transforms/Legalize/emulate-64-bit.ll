; Each type goes only if the device lacks it, and moves through a buffer as words.
;
; RUN: shader-opt -passes='shader-emulate-64-bit<feature=-float64>' %s | FileCheck %s --check-prefix=DOUBLE --implicit-check-not='%{{.*}} double'
; DOUBLE: call <2 x i32> @llvm.shader.buffer.load
; DOUBLE: xor i64 {{%.+}}, -9223372036854775808
; DOUBLE: sdiv i64
;
; RUN: shader-opt -passes='shader-emulate-64-bit<feature=-int64>' %s | FileCheck %s --check-prefix=INT --implicit-check-not='%{{.*}} i64'
; INT: fneg double
; INT: call void @llvm.shader.buffer.store.v2i32

define void @main() {
  %u = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %x = call double @llvm.shader.buffer.load.f64.rwbuffer(target("shader.rwbuffer") %u, i32 0, i32 0, i32 0)
  %negation = fneg double %x
  %bits = bitcast double %negation to i64
  %third = sdiv i64 %bits, 3
  call void @llvm.shader.buffer.store.i64(target("shader.rwbuffer") %u, i32 0, i32 0, i32 0, i64 %third)
  ret void
}

declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare double @llvm.shader.buffer.load.f64.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.i64(target("shader.rwbuffer"), i32, i32, i32, i64)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"storage_buffer", !"slot", !"u", !"writable", i1 true}
