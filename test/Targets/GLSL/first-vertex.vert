// OpenGL's gl_BaseVertex is 0 in a draw without indices, where Vulkan's is the first vertex. A uniform makes up for that.
// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt %t.spv --env=opengl4.6 -o %t.glsl --reflect=%t.json
// RUN: cat %t.glsl %t.json | FileCheck %s
// RUN: glslang --quiet -S vert %t.glsl
// RUN: shader-opt %t.spv --env=vulkan1.3 -o %t.glsl --reflect=%t.json
// RUN: cat %t.glsl %t.json | FileCheck %s --check-prefix=VULKAN --implicit-check-not=first_vertex

// CHECK:      layout(location = 0) uniform int first_vertex;
// CHECK:      gl_VertexID - (gl_BaseVertex + first_vertex)
// CHECK:      "builtin": "base_vertex",
// CHECK-NEXT: "first_vertex_uniform": 0

// VULKAN: gl_VertexIndex - gl_BaseVertex
#version 460
layout(location = 0) out int id;
void main() { id = gl_VertexIndex - gl_BaseVertex; }
