// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt %t.spv -o %t.glsl && glslang --quiet -S comp %t.glsl
// RUN: FileCheck %s < %t.glsl
#version 450
layout(local_size_x = 4) in;

// CHECK:      buffer Data {
// CHECK-NEXT:     int first;
// CHECK-NEXT:     int items[];
// CHECK-NEXT: } data;
// CHECK-NOT:  buffer
layout(binding = 0, std430) buffer Data { int first; int items[]; };

int classify(int n) {
  if (n == 1) return items[10];
  if (n == 2) { items[11] = 0; return 5; }
  items[12] = 0;
  return 6;
}

void main() {
  // CHECK:      for (int i = 0; i < data.items.length(); i++) {
  // CHECK-NEXT:     data.items[i] += i;
  for (int i = 0; i < items.length(); ++i)
    items[i] += i;

  // The last trip's value is declared outside the loop, and outlives the step.
  // CHECK:      int [[BEFORE:t[0-9]+]]
  // CHECK:      [[COUNT:t[0-9]+]] = [[BEFORE]] + 1;
  // CHECK:      data.items[0] = [[BEFORE]];
  int count = 0, before;
  do before = count++; while (count < first);
  items[0] = before;

  // CHECK-NEXT: int [[N:[a-z0-9_]+]] = data.first;
  // CHECK-NEXT: if ([[N]] > 0 && data.items[1] > [[N]]) {
  // CHECK-NEXT:     data.items[2] = 0;
  int n = first;
  if (n > 0 && items[1] > n)
    items[2] = 0;

  // Early returns need no construct that is only there to be left.
  // CHECK-NOT:  do {
  // CHECK:      if ([[N]] == 1) {
  // CHECK-NEXT:     = data.items[10];
  // CHECK-NEXT: } else if ([[N]] == 2) {
  // CHECK:      } else {
  items[3] = classify(n);

  // A load does not move across a store or a barrier.
  // CHECK:      int [[OLD:[a-z0-9_]+]] = data.items[4];
  // CHECK:      barrier();
  // CHECK-NEXT: data.items[5] = [[OLD]];
  int old = items[4];
  barrier();
  items[5] = old;

  // The default comes last.
  // CHECK:      switch (data.items[7]) {
  // CHECK-NEXT: case 3:
  // CHECK:      case 4:
  // CHECK:      default:
  switch (items[7]) {
  default: items[8] = 1; break;
  case 3: items[9] = 3; break;
  case 4: items[8] = 2; break;
  }
}
