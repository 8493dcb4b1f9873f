#version 450
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_rotate : require
layout(local_size_x = 64) in;

layout(std430, binding = 0) buffer Results { uvec2 moved[]; };

void main() {
  uint lane = gl_SubgroupInvocationID;
  moved[gl_LocalInvocationIndex] = uvec2((subgroupRotate(lane, 3) - lane) % gl_SubgroupSize,
                                         subgroupClusteredRotate(lane, 1, 2) ^ lane);
}
