// REQUIRES: frontend-spirv, target-spirv, target-glsl
// RUN: %compile-glsl %s -o %t.in.spv
// RUN: shader-opt %t.in.spv -o %t.spv && %validate-spirv %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: shader-opt %t.in.spv --env=vulkan1.3 --target=glsl -o %t.comp && %compile-glsl %t.comp -o %t.spv
// RUN: FileCheck %s --check-prefix=GLSL < %t.comp

// Blocks keep members that are not 32 bits wide, with their names and offsets.
// CHECK-DAG: OpMemberName %Push 1 "Count"
// CHECK-DAG: OpMemberDecorate %Push 1 Offset 8
// CHECK-DAG: OpMemberName %Frame 1 "Tint"
// GLSL-DAG:  uint64_t Count;
// GLSL-DAG:  dvec4 Origin;
// GLSL-DAG:  f16vec2 Tint;
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(push_constant) uniform Push { uint Index; uint64_t Count; };
layout(binding = 0) uniform Frame { dvec4 Origin; f16vec2 Tint; };
layout(binding = 1) buffer Out { dvec4 Result; };
void main() { Result = Origin * double(Count + Index) + dvec4(Tint.xyxy); }
