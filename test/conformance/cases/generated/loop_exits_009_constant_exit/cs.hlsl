cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n5, n6, n7, n8, n9, n10, n11, n12;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n6 = ((v1 >> 4u) & 3u) + 1u;
	n5 = 0u;
	[loop] for (; n5 < n6; n5 = n5 + 1u) {
		n4 = 1u;
		if (((v2 >> (n5 * 3u)) & 7u) < 3u) {
			path = (path * 33u) + WavePrefixCountBits((((v1 + (n5 * 0x4ed57c55u)) >> 16u) & 15u) < 13u);
			n7 = v0;
			n9 = ((v0 >> 30u) & 3u) + 1u;
			n8 = 0u;
			[loop] for (; n8 < n9; n8 = n8 + 1u) {
				path = (path * 33u) + WaveActiveSum(n7);
				path = (path * 33u) + WavePrefixSum(v3);
				n12 = ((v2 >> 6u) & 3u) + 1u;
				n11 = 0u;
				[loop] for (; n11 < n12; n11 = n11 + 1u) {
					n10 = 1u;
					if (((v1 >> (n11 * 3u)) & 7u) < 3u) {
						path = (path * 33u) + WavePrefixSum(v1);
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
	path = (path * 33u) + WaveActiveSum(v3);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
