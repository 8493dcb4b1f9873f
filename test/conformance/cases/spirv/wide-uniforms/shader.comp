#version 450
layout(local_size_x = 2) in;

layout(std140, binding = 0) uniform Inputs { float scale; double bias; dvec4 rows[2]; };
layout(std430, binding = 1) buffer Results { dvec4 scaled[]; };

void main() { scaled[gl_LocalInvocationIndex] = rows[gl_LocalInvocationIndex] * scale + bias; }
