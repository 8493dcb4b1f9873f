// REQUIRES: frontend-spirv
// Where SPIR-V leaves a value undefined, LLVM's poison must not spread from it.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s
#version 450
layout(binding = 0) buffer Data { ivec4 v; int x, n; float f; };

void main() {
  // CHECK:      [[A:%.+]] = shl i32
  // CHECK-NEXT: freeze i32 [[A]]
  x = x << n;
  // CHECK: ashr i32 %{{.+}}, 1{{$}}
  int far = 33;
  x = x >> far;
  // CHECK:      [[B:%.+]] = fptosi
  // CHECK-NEXT: freeze i32 [[B]]
  x = int(f);
  // CHECK:      [[C:%.+]] = extractelement <4 x i32> %{{.+}}, i32 %
  // CHECK-NEXT: freeze i32 [[C]]
  x = (v + v)[n];
  // CHECK: fmul nsz float
  precise float exact = f * f;
  // CHECK: fadd contract float
  x = floatBitsToInt(exact + 1);
}
