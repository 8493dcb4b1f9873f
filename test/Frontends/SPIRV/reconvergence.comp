// REQUIRES: frontend-spirv, target-spirv
// A wave operation on a loop's way out sees only the lanes that leave in that iteration.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s --check-prefix=IR
// RUN: shader-opt -O2 --target=spirv -S %t.spv | FileCheck %s
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Data { uint data[]; };

uint sum(uint x) { return subgroupAdd(x); }

// IR: @llvm.shader.convergence.loop(i32 [[LOOP:[0-9]+]], i32 [[ENTRY:[0-9]+]])
// IR: @llvm.shader.wave.reduce
// IR: @llvm.shader.convergence.point(i32 {{[0-9]+}}, i32 [[LOOP]])
// IR: @llvm.shader.wave.reduce
// IR: @llvm.shader.convergence.point(i32 {{[0-9]+}}, i32 [[ENTRY]])

// CHECK: OpLoopMerge [[MERGE:%[0-9]+]]
// CHECK: OpGroupNonUniformIAdd
// CHECK: [[MERGE]] = OpLabel
// CHECK: OpGroupNonUniformUMax
void main() {
  uint lane = gl_SubgroupInvocationID;
  for (uint i = 0;; ++i) {
    if (data[i] == lane) {
      data[lane] = sum(i);
      break;
    }
  }
  data[0] = subgroupMax(lane);
}
