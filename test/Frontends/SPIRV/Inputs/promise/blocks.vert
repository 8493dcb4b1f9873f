#version 450
layout(binding = 0, row_major) uniform Camera { mat3x4 view; };
layout(binding = 1) readonly restrict buffer Bones { mat4 bones[]; };
layout(location = 0) in vec3 position;
layout(location = 0) out Vertex { vec4 color; mat2 frame; float weights[2]; } next;
void main() {
  gl_Position = bones[gl_InstanceIndex] * (view * position);
  next.frame = mat2(position.x);
  next.weights[gl_VertexIndex & 1] = position.y;
}
