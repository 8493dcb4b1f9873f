// What leads to an invariant output is not replaced, since another shader might
// not match in the same way.
//
// REQUIRES: frontend-spirv
// RUN: glslang --quiet -V %s -o %t.spv && shader-opt %t.spv --target=glsl | FileCheck %s
// CHECK:     void main
// CHECK-DAG: gl_Position = {{.*}}(b - a)
// CHECK-DAG: mix(b, a, t)
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 2) in float t;
layout(location = 0) out vec4 color;
invariant gl_Position;
void main() {
  gl_Position = a + t * (b - a);
  color = b + t * (a - b);
}
