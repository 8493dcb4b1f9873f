// REQUIRES: frontend-spirv, target-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s
// RUN: shader-opt %t.spv -o %t.out.spv && %validate-spirv %t.out.spv
#version 450
#extension GL_EXT_null_initializer : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint data[]; };
shared uint counts[100] = {};

// CHECK:      @llvm.memset{{.*}} @counts, i8 0, i32 400
// CHECK-NEXT: @llvm.shader.barrier(i32 2, i32 2, i32 2)
// CHECK:      @llvm.shader.shared.atomic
void main() { data[0] = atomicAdd(counts[data[1]], 1); }
