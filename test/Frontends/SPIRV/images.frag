// REQUIRES: frontend-spirv, target-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt -O2 --keep-spirv=none %t.spv -o %t.out.spv && %validate-spirv %t.out.spv
// RUN: spirv-dis %t.out.spv | FileCheck %s
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler plain;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3, r32ui) uniform uimage2D counts;
layout(location = 0) in vec4 at;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 color;

// CHECK: OpCapability SampledImageArrayNonUniformIndexing
// CHECK: OpDecorate %{{.+}} NonUniform
void main() {
  // CHECK: OpImageSampleImplicitLod
  color = texture(nonuniformEXT(sampler2D(textures[which], plain)), at.xy);

  // CHECK: OpFDiv
  // CHECK: OpImageSampleDrefImplicitLod
  color += textureProj(shadow, at);
  // CHECK: OpImageDrefGather {{.*}} ConstOffsets
  const ivec2 offsets[4] = ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3));
  color += textureGatherOffsets(shadow, at.xy, at.z, offsets);
  // CHECK: OpImageSparseFetch
  // CHECK: OpImageSparseTexelsResident
  vec4 texel;
  if (sparseTexelsResidentARB(sparseTexelFetchARB(sampler2D(textures[0], plain), ivec2(at), 1, texel)))
    color += texel;
  // CHECK: OpImageTexelPointer
  // CHECK: OpAtomicUMax
  imageAtomicMax(counts, ivec2(at), 3u);
  // CHECK: InterpolateAtOffset
  color += interpolateAtOffset(at, vec2(0.25));
}
