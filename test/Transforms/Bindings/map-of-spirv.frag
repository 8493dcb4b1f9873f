// REQUIRES: frontend-spirv, target-spirv
// RUN: %compile-glsl %s -o %t.in.spv
// RUN: shader-opt %t.in.spv -o %t.spv --reflect=%t.json
// RUN: shader-opt %t.in.spv -o %t.same.spv --binding-map=%t.json && cmp %t.spv %t.same.spv

// A reflection goes back in, though push constants have no slot and two
// resources share one. The descriptor tells those apart.
// RUN: echo '{"resources": [{"slot": "0.1", "descriptor": "sampler", "set": 0, "binding": 7}]}' > %t.json
// RUN: shader-opt %t.in.spv --target=spirv -S --binding-map=%t.json | FileCheck %s
// CHECK-DAG: OpDecorate %Picture Binding 1
// CHECK-DAG: OpDecorate %Filter Binding 7
#version 450
layout(push_constant) uniform Push { vec2 Place; };
layout(binding = 1) uniform texture2D Picture;
layout(binding = 1) uniform sampler Filter;
layout(location = 0) out vec4 Color;
void main() { Color = texture(sampler2D(Picture, Filter), Place); }
