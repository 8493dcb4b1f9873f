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
	uint v0, v1, v2, v3, n7, n8, n9;
	float n4, n5;
	bool n6;
	v0 = inputs[((gl_GlobalInvocationID.x * 2u) + 0u)];
	v1 = inputs[((gl_GlobalInvocationID.x * 2u) + 1u)];
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = float((int((((v2 >> 9u) & 3u) << 30u)) >> 19)) * 0.25;
	n5 = n4;
	do {
		n6 = subgroupMin(n4) >= n4;
		if (n6) {
			n5 = subgroupAdd(float((int(v1) >> 19)) * 0.25);
		}
	} while (!n6);
	path = (path * 33u) + uint(int((n5 * 4.0)));
	path = (path * 33u) + subgroupBallotExclusiveBitCount(subgroupBallot(true));
	if (((v0 >> 24u) & 15u) < 8u) {
		path = (path * 33u) + subgroupBallotBitCount(subgroupBallot(((v0 >> 17u) & 15u) < 13u));
		n7 = 0u;
		n9 = ((v3 >> 1u) & 3u) + 1u;
		n8 = 0u;
		for (; n8 < n9; n8 = n8 + 1u) {
			n7 = subgroupAdd(v3);
			if (((v0 >> (n8 * 3u)) & 7u) < 3u) {
				v2 = (v2 * 0xdb0b6ddfu) + 1u;
				break;
			}
			if (((v3 >> (n8 * 3u)) & 7u) < 3u) {
				path = (path * 33u) + 10170u;
				break;
			}
			path = (path * 33u) + subgroupXor(v2);
		}
		path = (path * 33u) + subgroupExclusiveAdd(n7);
	} else {
		path = (path * 33u) + subgroupExclusiveAdd(v2);
	}
	outputs[((gl_GlobalInvocationID.x * 5u) + 0u)] = path;
	outputs[((gl_GlobalInvocationID.x * 5u) + 1u)] = (v0 * 33u) + v3;
	outputs[((gl_GlobalInvocationID.x * 5u) + 2u)] = v1;
	outputs[((gl_GlobalInvocationID.x * 5u) + 3u)] = v2;
}
