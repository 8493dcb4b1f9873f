// REQUIRES: frontend-spirv
// Only an array with a run-time index needs memory, and a constant one is a table.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s --implicit-check-not=alloca
#version 450
layout(binding = 0) buffer Data { int i; float f; };

struct Mixed { float plain; vec2 indexed[5]; };
// CHECK-DAG: internal constant [3 x float] [float 1.0{{.*}}, float 2.0{{.*}}, float 4.0
const float table[3] = float[](1, 2, 4);
// CHECK-DAG: @lanes = external addrspace(3) global <4 x float>
shared vec4 lanes;

float pick(inout Mixed m) { return m.indexed[i].x + m.plain; }

// CHECK: alloca [5 x <2 x float>]
void main() {
  float fixedIndices[2] = float[](f, table[i]);
  Mixed m;
  m.plain = fixedIndices[1];
  m.indexed[3] = vec2(fixedIndices[0]);
  // Another invocation may be writing another component.
  // CHECK:      [[LANE:%.+]] = getelementptr float, ptr addrspace(3) @lanes, i32 2
  // CHECK-NEXT: store float %{{.+}}, ptr addrspace(3) [[LANE]]
  lanes.z = pick(m);
}
