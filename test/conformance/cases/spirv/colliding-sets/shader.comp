#version 450
layout(local_size_x = 1) in;

layout(set = 0, binding = 0) uniform First { float value; } first;
layout(set = 1, binding = 0) uniform Second { float value; } second;
layout(set = 0, binding = 1) uniform sampler2D near;
layout(set = 1, binding = 1) uniform sampler2D far;
layout(set = 0, binding = 2, r32f) uniform readonly image2D left;
layout(set = 1, binding = 2, r32f) uniform readonly image2D right;
layout(set = 0, binding = 3, std430) buffer Low { vec3 low; };
layout(set = 1, binding = 3, std430) buffer High { vec3 high; };

void main() {
  low = vec3(first.value, texelFetch(near, ivec2(0), 0).r, imageLoad(left, ivec2(0)).r);
  high = vec3(second.value, texelFetch(far, ivec2(0), 0).r, imageLoad(right, ivec2(0)).r);
}
