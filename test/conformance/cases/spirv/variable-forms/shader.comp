#version 450
layout(local_size_x = 4) in;
layout(std430, binding = 0) writeonly buffer Out { int results[4][6]; };

struct Item { int tag; ivec2 pairs[3]; };
const Item table[2] = Item[](Item(1, ivec2[](ivec2(2, 3), ivec2(4, 5), ivec2(6, 7))),
                             Item(8, ivec2[](ivec2(9, 10), ivec2(11, 12), ivec2(13, 14))));
int preset[3] = int[](100, 200, 300);
shared ivec4 lanes[2];

void bump(inout int values[3], uint at) { values[at] += 1; }
void twice(inout int values[3], uint at) { bump(values, at); bump(values, at); }

void main() {
  uint i = gl_LocalInvocationIndex;
  results[i][0] = table[i % 2].pairs[i % 3][i / 2] + table[i / 2].tag;
  twice(preset, i % 3);
  results[i][1] = preset[0] + 2 * preset[1] + 3 * preset[2];

  mat3 m = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9);
  m[i % 3][i % 2] = 50;
  results[i][2] = int(m[0][0] + m[1][1] + m[2][0] + m[(i + 1) % 3].z);

  Item copy = table[i % 2];
  copy.tag += int(i);
  copy.pairs[i % 3].y = -1;
  results[i][3] = copy.tag + copy.pairs[0].y + copy.pairs[1].y + copy.pairs[2].y;

  lanes[1][i] = int(i * i);
  barrier();
  results[i][4] = lanes[1].x + lanes[1].y + lanes[1].z + lanes[1].w;
  results[i][5] = lanes[1][3 - i];
}
