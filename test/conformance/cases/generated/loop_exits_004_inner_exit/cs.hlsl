cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n5, n7, n8;
	bool n6;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = (v3 >> 26u) & 3u;
	n5 = 0u;
	[loop] do {
		n6 = n4 == n5;
		n5 = n5 + 1u;
		if (n6) {
			n8 = ((v0 >> 0u) & 3u) + 1u;
			n7 = 0u;
			[loop] for (; n7 < n8; n7 = n7 + 1u) {
				path = (path * 33u) + WavePrefixSum(v2);
			}
		}
	} while (!n6);
	path = (path * 33u) + WaveActiveCountBits(true);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
