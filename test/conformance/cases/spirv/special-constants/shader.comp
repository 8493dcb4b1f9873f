#version 450
layout(local_size_x = 1) in;

layout(binding = 0, std430) buffer Inputs { float one; uint which; };
layout(binding = 1, std430) buffer Results {
  vec4 vector;
  double wide[4];
  float chosen, product, sum, rounded;
};

float from(uint bits) { return uintBitsToFloat(bits); }
double from(uint high, uint low) { return packDouble2x32(uvec2(low, high)); }

void main() {
  vector = vec4(from(1u), from(0x80000000u), from(0xff800000u), from(0x7fc12345u));
  wide[0] = from(0u, 1u);
  wide[1] = from(0x80000000u, 0u);
  wide[2] = from(0x7ff00000u, 0u);
  wide[3] = from(0xfff80000u, 5u);
  chosen = which == 0u ? from(0x807fffffu) : from(0x80000000u);
  product = one * from(0x7f800000u);
  sum = one + from(0x7fc00000u);
  // The shortest decimal of this float rounds to its neighbour by way of a double.
  rounded = from(0x15ae43fdu);
}
