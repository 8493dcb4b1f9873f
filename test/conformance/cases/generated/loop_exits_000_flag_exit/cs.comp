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
	uint v0, v1, v2, v3, n4, n5;
	bool n6;
	v0 = inputs[((gl_GlobalInvocationID.x * 2u) + 0u)];
	v1 = inputs[((gl_GlobalInvocationID.x * 2u) + 1u)];
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = (v0 >> 27u) & 3u;
	n5 = 0u;
	do {
		n6 = n4 == n5;
		n5 = n5 + 1u;
		if (n6) {
			path = (path * 33u) + subgroupBallotBitCount(subgroupBallot(true));
			path = (path * 33u) + subgroupBroadcastFirst(v0);
		}
	} while (!n6);
	path = (path * 33u) + subgroupBallotExclusiveBitCount(subgroupBallot(((v3 >> 3u) & 15u) < 13u));
	outputs[((gl_GlobalInvocationID.x * 5u) + 0u)] = path;
	outputs[((gl_GlobalInvocationID.x * 5u) + 1u)] = (v0 * 33u) + v3;
	outputs[((gl_GlobalInvocationID.x * 5u) + 2u)] = v1;
	outputs[((gl_GlobalInvocationID.x * 5u) + 3u)] = v2;
}
