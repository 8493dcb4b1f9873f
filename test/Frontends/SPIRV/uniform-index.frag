// REQUIRES: frontend-spirv, target-spirv
// The lanes agree on the index only within one iteration, so the access stays in the loop.
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt --target=spirv -S %t.spv | FileCheck %s
// RUN: shader-opt -O2 --target=spirv -S %t.spv | FileCheck %s
#version 450
layout(binding = 0) uniform sampler2D textures[8];
layout(location = 0) flat in int material;
layout(location = 0) out vec4 colour;

// CHECK: OpLoopMerge [[MERGE:%[0-9]+]]
// CHECK: OpImageFetch
// CHECK: [[MERGE]] = OpLabel
void main() {
  for (int i = 0;; ++i) {
    if (i == material) {
      colour = texelFetch(textures[i], ivec2(gl_FragCoord.xy), 0);
      break;
    }
  }
}
