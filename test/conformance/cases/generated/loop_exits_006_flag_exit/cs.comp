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
	uint v0, v1, v2, v3, n4, n5, n7, n8, n9, n11, n12;
	bool n6, n10;
	v0 = inputs[((gl_GlobalInvocationID.x * 2u) + 0u)];
	v1 = inputs[((gl_GlobalInvocationID.x * 2u) + 1u)];
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = (v2 >> 24u) & 3u;
	n5 = 0u;
	do {
		n6 = n4 == subgroupBroadcastFirst(n4);
		n5 = n5 + 1u;
		if (n6) {
			path = (path * 33u) + subgroupBallotExclusiveBitCount(subgroupBallot(((v0 >> 8u) & 15u) < 13u));
			path = (path * 33u) + (subgroupElect() ? 5u : 9u);
			n8 = ((v0 >> 27u) & 3u) + 1u;
			n7 = 0u;
			for (; n7 < n8; n7 = n7 + 1u) {
				if (v2 >= 0xccccccccu) {
					outputs[((gl_GlobalInvocationID.x * 5u) + 0u)] = path;
					return;
				}
				path = (path * 33u) + subgroupBallotExclusiveBitCount(subgroupBallot(((v0 >> 6u) & 15u) < 13u));
				n12 = ((v2 >> 9u) & 3u) + 1u;
				n11 = 0u;
				for (; n11 < n12; n11 = n11 + 1u) {
					n10 = ((v1 >> (n11 * 3u)) & 7u) < 3u;
					if (n10) {
						path = (path * 33u) + uint(bitCount(subgroupBallot((((v3 + (n11 * 0xdd43bebu)) >> 7u) & 15u) < 13u).x));
					}
					n9 = n10 ? 3u : 4u;
					if (n9 == 3u) {
						break;
					}
				}
			}
		}
	} while (!n6);
	path = (path * 33u) + subgroupBallotExclusiveBitCount(subgroupBallot(true));
	outputs[((gl_GlobalInvocationID.x * 5u) + 0u)] = path;
	outputs[((gl_GlobalInvocationID.x * 5u) + 1u)] = (v0 * 33u) + v3;
	outputs[((gl_GlobalInvocationID.x * 5u) + 2u)] = v1;
	outputs[((gl_GlobalInvocationID.x * 5u) + 3u)] = v2;
}
