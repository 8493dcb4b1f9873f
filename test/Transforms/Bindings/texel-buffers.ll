; RUN: opt -passes='shader-place-resources<raw-buffers=texel>,shader-verify' -S %s | FileCheck %s
; RUN: sed 's/^;WIDE//' %s | not shader-opt - -passes='shader-place-resources<raw-buffers=texel>' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WIDE
; WIDE: error: u0 cannot become a texel buffer: it has 64-bit or float atomics

define void @main() {
  %i = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %u = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)

; Byte 24 * i + 8 is word 6 * i + 2, and a double is two words.
; CHECK: [[BASE:%.+]] = mul i32 %i, 6
; CHECK: [[LOW:%.+]] = add i32 [[BASE]], 2
; CHECK: texel.load{{.*}} i32 [[LOW]],
; CHECK: [[HIGH:%.+]] = add i32 [[BASE]], 3
; CHECK: texel.load{{.*}} i32 [[HIGH]],
; CHECK: bitcast <2 x i32> {{%.+}} to double
  %d = call double @llvm.shader.buffer.load.f64.rwbuffer(target("shader.rwbuffer") %u, i32 %i, i32 24, i32 8)
  %short = fptoui double %d to i16

; A store to the upper half clears (and, 1) and sets (or, 2) only those bits.
; CHECK: texel.atomic{{.*}} i32 %i, i32 1, i32 65535,
; CHECK: [[BITS:%.+]] = shl i32 {{%.+}}, 16
; CHECK: texel.atomic{{.*}} i32 %i, i32 2, i32 [[BITS]],
  call void @llvm.shader.buffer.store.i16(target("shader.rwbuffer") %u, i32 %i, i32 4, i32 2, i16 %short)

; The barrier now orders images too.
; CHECK: @llvm.shader.barrier(i32 2, i32 3, i32 5)
  call void @llvm.shader.barrier(i32 2, i32 3, i32 1)

; CHECK: [[WORDS:%.+]] = call i32 @llvm.shader.texture.size
; CHECK: shl i32 [[WORDS]], 2
  %size = call i32 @llvm.shader.buffer.size.rwbuffer(target("shader.rwbuffer") %u)
;WIDE  call i64 @llvm.shader.buffer.atomic.i64(target("shader.rwbuffer") %u, i32 0, i32 8, i32 0, i32 0, i64 1, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare double @llvm.shader.buffer.load.f64.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.i16(target("shader.rwbuffer"), i32, i32, i32, i16)
declare i64 @llvm.shader.buffer.atomic.i64(target("shader.rwbuffer"), i32, i32, i32, i32, i64, token)
declare i32 @llvm.shader.buffer.size.rwbuffer(target("shader.rwbuffer"))
declare void @llvm.shader.barrier(i32, i32, i32)

; CHECK: !"descriptor", !"storage_texel_buffer", {{.*}} !"format", !"r32ui"
!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"builtin", !"global_invocation_id"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
