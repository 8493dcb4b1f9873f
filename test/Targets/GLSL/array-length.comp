// The arithmetic that gets an array's length from its buffer's size is written as one call of `length`.
// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.in.spv
// RUN: shader-opt %t.in.spv --target=glsl --env=vulkan1.3 -o %t.comp && %compile-glsl %t.comp -o %t.spv
// RUN: FileCheck %s < %t.comp
#version 450

layout(binding = 0) buffer List { int count; vec4 items[]; } list;

// CHECK:      void main() {
// CHECK-NEXT:   list.count = list.items.length();
// CHECK-NEXT: }
void main() { list.count = list.items.length(); }
