// REQUIRES: frontend-spirv, target-spirv
// A wave operation on a loop's way out sees only the lanes that leave on that trip.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s --check-prefix=IR
// RUN: shader-opt -O2 --target=spirv -S %t.spv | FileCheck %s
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Data { uint data[]; };

uint sum(uint x) { return subgroupAdd(x); }

// IR:      @llvm.shader.wave.reduce
// IR:      [[TRUE:%.+]] = call i1 @llvm.shader.true()
// IR-NEXT: br i1 [[TRUE]]
// IR-NOT:  call i1 @llvm.shader.true()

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
