// An input that is copied whole to an output is loaded whole.
// REQUIRES: frontend-spirv, target-spirv
// RUN: glslang --quiet -V %s -o %t.spv && shader-opt %t.spv --target=spirv -S | FileCheck %s
// CHECK:      [[ALL:%.*]] = OpLoad %mat4v4float %given
// CHECK-NEXT: OpStore %passed [[ALL]]
#version 450
layout(location = 0) in mat4 given;
layout(location = 0) out mat4 passed;
void main() { passed = given; }
