#version 450
#extension GL_EXT_debug_printf : require
#extension GL_EXT_control_flow_attributes : require
precision mediump float;
layout(location = 0) in vec4 tint;
layout(location = 1) flat in highp int count;
layout(location = 0) out vec4 color;
void main() {
  vec4 sum = tint;
  [[dont_unroll]] for (highp int i = 0; i < count; ++i)
    sum = sum * sum + tint;
  [[dont_flatten]] if (sum.x > 2.0)
    debugPrintfEXT("count %d, sum %f", count, sum.x);
  color = sum;
}
