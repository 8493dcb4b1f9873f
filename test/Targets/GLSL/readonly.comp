// Buffers and images are `readonly` or `writeonly` by what the shader does with them. An atomic reads and writes.
// REQUIRES: frontend-spirv
// RUN: %compile-glsl %s -o %t.in.spv
// RUN: shader-opt %t.in.spv --target=glsl --env=vulkan1.3 -o %t.comp && %compile-glsl %t.comp -o %t.spv
// RUN: FileCheck %s < %t.comp
// RUN: shader-opt %t.in.spv --target=glsl --env=gles3.1 -o %t.comp && glslang --quiet %t.comp
// RUN: FileCheck %s < %t.comp
#version 450

// CHECK-DAG: ) readonly buffer Source
// CHECK-DAG: ) buffer Destination
// CHECK-DAG: ) buffer Counter
layout(binding = 0) buffer Source { vec4 source; };
layout(binding = 1) buffer Destination { vec4 destination; };
layout(binding = 2) buffer Counter { uint counter; };

// CHECK-DAG: ) uniform readonly {{(highp )?}}image2D loaded;
// CHECK-DAG: ) uniform writeonly {{(highp )?}}image2D stored;
// CHECK-DAG: ) uniform {{(highp )?}}image2D both;
layout(binding = 3, r32f) uniform image2D loaded;
layout(binding = 4, r32f) uniform image2D stored;
layout(binding = 5, r32f) uniform image2D both;

void main() {
  ivec2 at = ivec2(atomicAdd(counter, 1u));
  destination = source + imageLoad(loaded, at);
  imageStore(stored, at, imageLoad(both, at));
  imageStore(both, at, vec4(1));
}
