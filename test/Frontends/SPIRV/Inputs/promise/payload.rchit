#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_cull_mask : require
struct Hit { vec3 color; uint mask; };
layout(location = 0) rayPayloadInEXT Hit hit;
hitAttributeEXT vec2 weights;
void main() { hit = Hit(vec3(weights, gl_HitTEXT), gl_CullMaskEXT); }
