// REQUIRES: frontend-spirv, target-spirv
// RUN: %compile-glsl %s -o %t.spv
// RUN: shader-opt %t.spv --target=spirv -S | FileCheck %s --implicit-check-not=OpCapability

// The primitive's number needs no geometry shaders here, as it does for a pixel.
// CHECK: OpCapability Shader
// CHECK: OpCapability RayTracingKHR
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT int Hit;
void main() { Hit = gl_PrimitiveID; }
