// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt %t.spv --target=glsl | FileCheck %s --strict-whitespace
#version 450
layout(location = 0) in vec4 colorOfTheSurfaceBeforeLighting;
layout(location = 1) in vec4 lightThatComesStraightFromTheSun;
layout(location = 2) in vec4 lightThatIsReflectedByTheGround;
layout(location = 0) out vec4 color;

// A line breaks where it is least nested.
// CHECK:      {{^}}    color = colorOfTheSurfaceBeforeLighting * lightThatComesStraightFromTheSun{{$}}
// CHECK-NEXT: {{^}}            + max(colorOfTheSurfaceBeforeLighting, lightThatIsReflectedByTheGround);
void main() {
  color = colorOfTheSurfaceBeforeLighting * lightThatComesStraightFromTheSun +
          max(colorOfTheSurfaceBeforeLighting, lightThatIsReflectedByTheGround);
}
