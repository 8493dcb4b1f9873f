// REQUIRES: frontend-spirv, target-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s
// RUN: shader-opt %t.spv -o %t.out.spv && %validate-spirv %t.out.spv
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Node {
  Node next;
  uint count;
  uint8_t small;
  f16vec2 pair;
};
layout(push_constant) uniform Start { Node head; };

void main() {
  // A pointer is an address, which may go round a loop.
  // CHECK: [[NODE:%.+]] = phi i64
  for (Node node = head; uint64_t(node) != 0; node = node.next) {
    // CHECK:      [[AT:%.+]] = call {{.+}} @llvm.shader.buffer.at(i64 [[NODE]], i32 4)
    // CHECK-NEXT: @llvm.shader.buffer.atomic.i32({{.+}} [[AT]], i32 0, i32 0, i32 8,
    atomicAdd(node.count, 1);
    // CHECK:      @llvm.shader.buffer.at(i64 [[NODE]], i32 16)
    // CHECK-NEXT: @llvm.shader.buffer.load.v2f16
    // CHECK:      @llvm.shader.buffer.store.i8({{.+}}, i32 12, i8
    node.small = uint8_t(dot(node.pair, f16vec2(2)));
  }
}
