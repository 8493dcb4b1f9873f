cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n5, n6;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n6 = ((v0 >> 3u) & 3u) + 1u;
	n5 = 0u;
	[loop] for (; n5 < n6; n5 = n5 + 1u) {
		n4 = 1u;
		if (((v3 >> (n5 * 3u)) & 7u) < 3u) {
			path = (path * 33u) + WavePrefixSum(v1);
			if (n4 == 1u) {
				break;
			}
		}
	}
	path = (path * 33u) + WaveActiveBitXor(v2);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
