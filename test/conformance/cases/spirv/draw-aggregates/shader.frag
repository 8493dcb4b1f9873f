#version 450
struct Pair { float one; vec2 two[2]; };
layout(location = 0) in Pair pairs[2];
layout(location = 6) in Block { mat2 matrix; flat int number; } block;
layout(location = 9, component = 2) in vec2 upper;
layout(location = 0) out vec4 color;

void main() {
  int x = int(gl_FragCoord.x);
  color = vec4(pairs[x].one, pairs[block.number].two[x].y, block.matrix[x][block.number], upper[x]);
}
