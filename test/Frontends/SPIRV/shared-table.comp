// glslang copies a constant array into a new variable wherever it is indexed. The copies share one table.
// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O0 %t.spv | FileCheck %s --implicit-check-not=' constant [3 x'

// CHECK: [[TABLE:@.+]] = {{.*}} constant [3 x i32] [i32 2, i32 3, i32 5]
// CHECK-COUNT-2: getelementptr {{.*}} [[TABLE]],
#version 450
layout(binding = 0) buffer Data { uint first, second; };
const uint primes[3] = {2u, 3u, 5u};
void main() { first = primes[first] * primes[second]; }
