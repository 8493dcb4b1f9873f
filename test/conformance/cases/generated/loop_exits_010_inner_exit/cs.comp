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
	uint v0, v1, v2, v3, n4, n5, n7, n8, n9, n10, n11;
	bool n6;
	v0 = inputs[((gl_GlobalInvocationID.x * 2u) + 0u)];
	v1 = inputs[((gl_GlobalInvocationID.x * 2u) + 1u)];
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = (v0 >> 10u) & 3u;
	n5 = 0u;
	do {
		n6 = n4 == n5;
		n5 = n5 + 1u;
		if (n6) {
			n8 = ((v2 >> 9u) & 3u) + 1u;
			n7 = 0u;
			for (; n7 < n8; n7 = n7 + 1u) {
				path = (path * 33u) + subgroupBallotBitCount(subgroupBallot(true));
				if (((v0 & 0x10000u) != 0u) && (path = (path * 33u) + subgroupBallotBitCount(subgroupBallot(true)), (((v1 >> 28u) & 15u) < 8u))) {
					path = (path * 33u) + subgroupMax(v3);
					n9 = 0u;
					n11 = ((v1 >> 25u) & 3u) + 1u;
					n10 = 0u;
					for (; n10 < n11; n10 = n10 + 1u) {
						n9 = subgroupAdd(v2);
						if (((v1 >> (n10 * 3u)) & 7u) < 3u) {
							v2 = v2 - n10;
							break;
						}
						if (((v2 >> (n10 * 3u)) & 7u) < 3u) {
							path = (path * 33u) + 32122u;
							break;
						}
						path = (path * 33u) + subgroupBroadcastFirst(v3);
					}
					path = (path * 33u) + subgroupExclusiveAdd(n9);
				} else {
					path = (path * 33u) + (subgroupAny((((v1 + (n7 * 0xef9ed1e1u)) >> 19u) & 15u) < 5u) ? 5u : 9u);
				}
			}
		}
	} while (!n6);
	path = (path * 33u) + subgroupBallotBitCount(subgroupBallot(v2 >= 0x33333332u));
	outputs[((gl_GlobalInvocationID.x * 5u) + 0u)] = path;
	outputs[((gl_GlobalInvocationID.x * 5u) + 1u)] = (v0 * 33u) + v3;
	outputs[((gl_GlobalInvocationID.x * 5u) + 2u)] = v1;
	outputs[((gl_GlobalInvocationID.x * 5u) + 3u)] = v2;
}
