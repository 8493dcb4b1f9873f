; RUN: shader-opt %s --env=gles3.0 -o %t.frag && glslang --quiet %t.frag
; RUN: FileCheck %s < %t.frag
; RUN: shader-opt %s --env=vulkan1.3 -o %t.frag && %compile-glsl %t.frag -o %t.spv
; RUN: FileCheck %s < %t.frag
; RUN: shader-opt %s --target=glsl | not grep -E 'mediump|highp'

; CHECK:      precision highp float;
; CHECK:      in mediump {{vec4|float}} [[IN:[a-z_0-9]+]];
; CHECK:      mediump float [[SQUARE:t[0-9]+]] =
; GLSL would compute this product of relaxed values with 16 bits, so one is widened first.
; CHECK:      {{^ +}}float [[WIDE:t[0-9]+]] = [[SQUARE]];
; CHECK:      [[WIDE]] * 1e+05
define void @main() {
  %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %square = fmul contract float %x, %x, !shader.relaxed !{}
  %large = fmul contract float %square, 1.0e5
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %square, token none)
  call void @llvm.shader.output.store.f32(i32 1, i32 0, i32 0, float %large, token none)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"pixel", !"relaxed_arithmetic", i1 true}
!1 = !{!"location", i32 0, !"components", i32 1, !"relaxed", i1 true}
!2 = !{!"location", i32 1, !"components", i32 1}
