// Push constants that follow std430 keep their members, although one has 64 bits.
// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt %t.spv --env=vulkan1.3 -o %t.comp && %compile-glsl %t.comp -o %t.again.spv
// RUN: FileCheck %s < %t.comp
// RUN: shader-opt %t.spv --target=spirv -S | FileCheck %s --check-prefix=SPIRV
// OpenGL's uniform block cannot have that layout, so the wide load is split.
// RUN: shader-opt %t.spv -o %t.comp && glslang --quiet %t.comp
// RUN: FileCheck %s --check-prefix=OPENGL < %t.comp

// CHECK:      layout(push_constant, std430) uniform Params {
// CHECK-NEXT:   uint64_t big;
// CHECK-NEXT:   uint count;
// CHECK-NEXT:   float weights[3];
// SPIRV:      OpMemberName {{.*}} 2 "weights"
// OPENGL:     packUint2x32
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(push_constant) uniform Params { uint64_t big; uint count; float weights[3]; } p;
layout(binding = 0) buffer Results { uint64_t big; float weight; } results;
void main() {
  results.big = p.big;
  results.weight = p.weights[p.count];
}
