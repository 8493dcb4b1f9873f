#version 450
layout(local_size_x = 4) in;

layout(binding = 0, std430) buffer Results { int results[][7]; };

void main() {
  int trips = int(gl_LocalInvocationIndex) + 1;

  // What the last trip started with outlives the step.
  int count = 0, before;
  do {
    before = count;
    count++;
  } while (count < trips);

  // Each of the three takes another's old value.
  int a = 1, b = 2, c = 3;
  for (int i = 0; i < trips; ++i) {
    int old = a;
    a = b;
    b = c;
    c = old;
  }

  // Made in the inner loop, and used after both.
  int product;
  for (int i = 1;; ++i) {
    for (int j = 1;; ++j) {
      product = i * 10 * j;
      if (j >= trips) break;
    }
    if (product >= 25 * trips) break;
  }

  // A load is not repeated after the store that follows it.
  int seen;
  results[trips - 1][6] = 5;
  do {
    seen = results[trips - 1][6];
    results[trips - 1][6] = seen + 1;
  } while (seen < 4 + trips);

  results[trips - 1] = int[](before, count, a, b, c, product, seen);
}
