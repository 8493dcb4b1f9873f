// Stages that are translated apart must agree on gl_PerVertex.
// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt %t.spv -o %t.glsl
// RUN: FileCheck %s --check-prefix=OPENGL --implicit-check-not=gl_PerVertex < %t.glsl
// RUN: glslang --quiet -S tesc %t.glsl
// RUN: shader-opt %t.spv --env=vulkan1.3 -o %t.glsl
// RUN: FileCheck %s --check-prefix=VULKAN < %t.glsl
// RUN: %compile-glsl -S tesc %t.glsl -o %t.again.spv
// RUN: %validate-spirv %t.again.spv

// OpenGL leaves the block as it is. Constant indices give the distances their size.
// OPENGL: gl_in[0].gl_ClipDistance[2];
// OPENGL: gl_out[gl_InvocationID].gl_ClipDistance[1] =

// Vulkan redeclares it with every member.
// VULKAN:      in gl_PerVertex {
// VULKAN-NEXT:   vec4 gl_Position;
// VULKAN-NEXT:   float gl_PointSize;
// VULKAN-NEXT:   float gl_ClipDistance[3];
// VULKAN-NEXT:   float gl_CullDistance[];
// VULKAN-NEXT: } gl_in[];
#version 450
layout(vertices = 3) out;
in gl_PerVertex { float gl_ClipDistance[3]; } gl_in[];
out gl_PerVertex { float gl_ClipDistance[3]; } gl_out[];
void main() {
  gl_out[gl_InvocationID].gl_ClipDistance[gl_PrimitiveID] = gl_in[gl_InvocationID].gl_ClipDistance[gl_PrimitiveID];
}
