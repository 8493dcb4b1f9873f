#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint Rows = 4;
layout(constant_id = 2) const bool Doubles = false;
layout(binding = 0) buffer Data { uint values[]; };
shared uint tile[gl_WorkGroupSize.x / 2 + 1][Rows];
void main() {
  tile[gl_LocalInvocationIndex / 2][Rows - 1] = values[0];
  barrier();
  uint first = tile[0][Rows - 1];
  if (Doubles)
    first *= 1234567;
  values[gl_LocalInvocationIndex] = first;
}
