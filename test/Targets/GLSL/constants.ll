; RUN: shader-opt -O0 %s -o %t.glsl && glslang --quiet -S comp %t.glsl
; RUN: FileCheck %s < %t.glsl

; Doubles need no extension.
; CHECK-NOT: #extension
define void @main() {
  %u = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
; The shortest decimal that reads back.
; CHECK:      [0] = 0.1;
; CHECK-NEXT: [1] = -0.0;
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 0, float 0x3FB99999A0000000)
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 4, float -0.0)
; A compiler may flush a denormal literal, and has none for the other two.
; CHECK-NEXT: [2] = uintBitsToFloat(0x1u);
; CHECK-NEXT: [3] = uintBitsToFloat(0xff800000u);
; CHECK-NEXT: [4] = uintBitsToFloat(0x7fc00001u);
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 8, float 0x36A0000000000000)
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 12, float 0xFFF0000000000000)
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 16, float 0x7FF8000020000000)
; CHECK-NEXT: [3] = 0.1lf;
; CHECK-NEXT: [4] = packDouble2x32(uvec2(0x1u, 0x0u));
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %u, i32 0, i32 0, i32 24, double 0.1)
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %u, i32 0, i32 0, i32 32, double 0x1)
  ret void
}

declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare void @llvm.shader.buffer.store.f32(target("shader.rwbuffer"), i32, i32, i32, float)
declare void @llvm.shader.buffer.store.f64(target("shader.rwbuffer"), i32, i32, i32, double)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
