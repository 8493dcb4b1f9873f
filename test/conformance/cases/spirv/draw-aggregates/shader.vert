#version 450
layout(location = 0) in vec2 position;
struct Pair { float one; vec2 two[2]; };
layout(location = 0) out Pair pairs[2];
layout(location = 6) out Block { mat2 matrix; flat int number; } block;
layout(location = 9, component = 2) out vec2 upper;

void main() {
  gl_Position = vec4(position, 0, 1);
  pairs = Pair[](Pair(1, vec2[](vec2(2, 3), vec2(4, 5))), Pair(6, vec2[](vec2(7, 8), vec2(9, 10))));
  block.matrix = mat2(11, 12, 13, 14);
  block.number = 1;
  upper = vec2(15, 16);
}
