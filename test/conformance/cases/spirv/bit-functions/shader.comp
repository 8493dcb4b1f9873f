#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer In { vec4 f; uint x, y; int offset, bits; };
layout(std430, binding = 1) writeonly buffer Out { uint results[]; };

uint count = 0;
void put(uint value) { results[count++] = value; }

void main() {
  put(bitfieldExtract(x, offset, bits));
  put(bitfieldExtract(int(x), offset, bits));
  put(bitfieldInsert(x, y, offset, bits));
  put(bitfieldReverse(x));
  put(bitCount(x));
  put(findLSB(x));
  put(findMSB(x));
  put(findMSB(int(x)));
  uint high, low;
  put(uaddCarry(x, y, high));
  put(high);
  put(usubBorrow(x, y, high));
  put(high);
  umulExtended(x, y, high, low);
  put(high);
  put(low);
  int signedHigh, signedLow;
  imulExtended(int(x), int(y), signedHigh, signedLow);
  put(signedHigh);
  put(int(x) % int(y));
  put(int(x) % 8);
  put(int(x) % 7);
  put(sign(int(x)));
  put(clamp(int(x), -3, 9));
  put(clamp(x, 3u, 9u));
  put(packUnorm4x8(f));
  put(packSnorm4x8(f));
  put(packUnorm2x16(f.xy));
  put(packSnorm2x16(f.yz));
  put(packHalf2x16(f.yz));
  put(packUnorm4x8(unpackUnorm4x8(y)));
  put(packSnorm2x16(unpackSnorm2x16(y)));
  put(uint(unpackHalf2x16(0x4500c000u + (x - x)).y));
}
