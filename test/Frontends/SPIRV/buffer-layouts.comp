// REQUIRES: frontend-spirv
// An access chain becomes an index, a stride and an offset.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s
#version 450
#extension GL_EXT_scalar_block_layout : require

struct Item { vec3 a; vec2 b[3]; };
layout(scalar, binding = 0) buffer Data {
  uint i, j;
  volatile uint flag;
  Item items[];
};
layout(std140, row_major, binding = 1) uniform Rows { mat4 m; vec4 v; };

void main() {
  // Two indices share the greatest stride that divides both of theirs, 36 and 8.
  // CHECK:      [[J:%.+]] = mul i32 %{{.+}}, 2
  // CHECK-NEXT: [[I:%.+]] = mul i32 %{{.+}}, 9
  // CHECK-NEXT: [[BOTH:%.+]] = add i32 [[I]], [[J]]
  // CHECK-NEXT: @llvm.shader.buffer.store.f32({{.+}}, i32 [[BOTH]], i32 4, i32 28, float 1.0
  items[i].b[j].y = 1;

  // A row-major matrix is loaded as it is stored, and the factors are swapped.
  // CHECK: [[M:%.+]] = call [4 x <4 x float>] @llvm.shader.buffer.load
  // CHECK: [[V:%.+]] = call <4 x float> @llvm.shader.buffer.load{{.+}}, i32 64)
  // CHECK: @llvm.shader.matrix.multiply{{.*}}(<4 x float> [[V]], [4 x <4 x float>] [[M]])
  items[0].a = (m * v).xyz;

  // No pass may reuse a volatile load.
  // CHECK:      @llvm.shader.barrier
  // CHECK-NEXT: @llvm.shader.buffer.load{{.+}}, i32 8)
  i = flag;
}
