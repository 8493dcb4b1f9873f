; RUN: shader-opt %s -o %t.glsl && glslang --quiet -S comp %t.glsl
; RUN: FileCheck %s < %t.glsl
; RUN: shader-opt %s --env=vulkan1.3 -o %t.glsl && %compile-glsl -S comp %t.glsl -o %t.spv
; RUN: FileCheck %s --implicit-check-not=#extension < %t.glsl

; Direct3D packs `tint` and `after` where std140 cannot. A name stays text.
; CHECK:      uniform Scene_block {
; CHECK-NEXT:     float scale;
; CHECK-NEXT:     float tint_x;
; CHECK-NEXT:     float tint_y;
; CHECK-NEXT:     float weights[2];
; CHECK-NEXT:     int in_1;
; CHECK-NEXT:     uint a_b_void_main;
; CHECK-NEXT: } Scene;

; What falls on no member is read through a second block.
; CHECK:      vec4 Scene_vec4[4];
; CHECK:      const int weights_row = 1;
define void @main() {
  %b = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %u = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)

; One load spans members, and ends in padding that nothing uses.
; CHECK:      void main() {
; CHECK-NEXT: [0] = Scene.scale * Scene.tint_y;
  %row = call <4 x float> @llvm.shader.buffer.load.v4f32(target("shader.buffer") %b, i32 0, i32 0, i32 0)
  %scale = extractelement <4 x float> %row, i32 0
  %tint = extractelement <4 x float> %row, i32 2
  %product = fmul contract float %scale, %tint
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 0, float %product)

; An integer that is loaded as a float needs no cast. An index may lead into any member.
; CHECK-NEXT: [1] = Scene_vec4[weights_row + Scene.in_1].x;
  %bits = call float @llvm.shader.buffer.load.f32(target("shader.buffer") %b, i32 0, i32 0, i32 48)
  %index = bitcast float %bits to i32
  %weight = call float @llvm.shader.buffer.load.f32(target("shader.buffer") %b, i32 %index, i32 16, i32 16)
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 4, float %weight)
; CHECK-NEXT: [2] = Scene_vec4[2].y;
  %after = call float @llvm.shader.buffer.load.f32(target("shader.buffer") %b, i32 0, i32 0, i32 36)
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %u, i32 0, i32 0, i32 8, float %after)
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare float @llvm.shader.buffer.load.f32(target("shader.buffer"), i32, i32, i32)
declare <4 x float> @llvm.shader.buffer.load.v4f32(target("shader.buffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.f32(target("shader.rwbuffer"), i32, i32, i32, float)

!shader.interface = !{!0}
!shader.resources = !{!1, !2}
!shader.types = !{!3, !4, !5, !6, !7, !8}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"name", !"Scene", !"class", !"b", !"size", i32 64, !"layout", i32 5}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
!3 = !{}
!4 = !{!"components", i32 2}
!5 = !{!"kind", !"array", !"element", i32 0, !"stride", i32 16, !"length", i32 2}
!6 = !{!"scalar", !"i32"}
!7 = !{!"scalar", !"u32"}
!8 = !{!"kind", !"struct", !"name", !"Scene", !"members", !{
  !{!"name", !"scale"},
  !{!"name", !"tint", !"offset", i32 4, !"type", i32 1},
  !{!"name", !"weights", !"offset", i32 16, !"type", i32 2},
  !{!"name", !"after", !"offset", i32 36},
  !{!"name", !"in", !"offset", i32 48, !"type", i32 3},
  !{!"name", !"a__b;\0A}void main(", !"offset", i32 52, !"type", i32 4}}}
