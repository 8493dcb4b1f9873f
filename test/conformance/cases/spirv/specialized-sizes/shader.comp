#version 450
layout(local_size_x = 4, local_size_x_id = 0) in;
layout(constant_id = 1) const int extra = 2;
layout(constant_id = 2) const float factor = 1.5;
layout(constant_id = 3) const bool negate = true;
layout(std430, binding = 0) buffer Out { float results[extra + 2]; };
shared float halves[gl_WorkGroupSize.x * 2];

void main() {
  uint i = gl_LocalInvocationIndex;
  float own[extra + 1];
  for (int k = 0; k <= extra; ++k)
    own[k] = k * factor;
  halves[i + gl_WorkGroupSize.x] = own[i % (extra + 1)];
  barrier();
  float value = halves[2 * gl_WorkGroupSize.x - 1 - i] + extra;
  results[i] = negate ? -value : value;
}
