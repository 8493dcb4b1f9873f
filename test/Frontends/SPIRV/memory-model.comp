// REQUIRES: frontend-spirv
// The IR's atomics order nothing, so barriers carry an atomic's semantics.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s --implicit-check-not='call void @llvm.shader.barrier'
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint flag; devicecoherent uint payload; };

void main() {
  // CHECK:      call void @llvm.shader.barrier(i32 0, i32 3, i32 1)
  // CHECK-NEXT: @llvm.shader.buffer.atomic
  atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  // CHECK-NEXT: @llvm.shader.buffer.atomic
  // CHECK-NEXT: call void @llvm.shader.barrier(i32 0, i32 2, i32 2)
  payload = atomicLoad(flag, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);
  // CHECK:      call void @llvm.shader.barrier(i32 2, i32 2, i32 2)
  barrier();
  // CHECK-NEXT: @llvm.shader.buffer.atomic
  atomicAdd(flag, 1u);
}
// CHECK: !"coherent", i1 true
