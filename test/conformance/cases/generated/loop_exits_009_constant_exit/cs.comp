#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4) in;
layout(std140, binding = 2) uniform Uniforms { uvec4 uniforms; };
layout(std430, binding = 0) readonly buffer Inputs { uint inputs[]; };
layout(std430, binding = 1) buffer Outputs { uint outputs[]; };
uint path;

void main() {
	uint v0, v1, v2, v3, n4, n5, n6, n7, n8, n9, n10, n11, n12;
	v0 = inputs[((gl_GlobalInvocationID.x * 2u) + 0u)];
	v1 = inputs[((gl_GlobalInvocationID.x * 2u) + 1u)];
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n6 = ((v1 >> 4u) & 3u) + 1u;
	n5 = 0u;
	for (; n5 < n6; n5 = n5 + 1u) {
		n4 = 1u;
		if (((v2 >> (n5 * 3u)) & 7u) < 3u) {
			path = (path * 33u) + subgroupBallotExclusiveBitCount(subgroupBallot((((v1 + (n5 * 0x4ed57c55u)) >> 16u) & 15u) < 13u));
			n7 = v0;
			n9 = ((v0 >> 30u) & 3u) + 1u;
			n8 = 0u;
			for (; n8 < n9; n8 = n8 + 1u) {
				path = (path * 33u) + subgroupAdd(n7);
				path = (path * 33u) + subgroupExclusiveAdd(v3);
				n12 = ((v2 >> 6u) & 3u) + 1u;
				n11 = 0u;
				for (; n11 < n12; n11 = n11 + 1u) {
					n10 = 1u;
					if (((v1 >> (n11 * 3u)) & 7u) < 3u) {
						path = (path * 33u) + subgroupExclusiveAdd(v1);
						if (n10 == 1u) {
							break;
						}
					}
				}
			}
			if (n4 == 1u) {
				break;
			}
		}
	}
	path = (path * 33u) + subgroupAdd(v3);
	outputs[((gl_GlobalInvocationID.x * 5u) + 0u)] = path;
	outputs[((gl_GlobalInvocationID.x * 5u) + 1u)] = (v0 * 33u) + v3;
	outputs[((gl_GlobalInvocationID.x * 5u) + 2u)] = v1;
	outputs[((gl_GlobalInvocationID.x * 5u) + 3u)] = v2;
}
