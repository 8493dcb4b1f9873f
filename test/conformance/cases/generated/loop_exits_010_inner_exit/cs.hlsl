cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n5, n7, n8, n9, n10, n11;
	bool n6;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = (v0 >> 10u) & 3u;
	n5 = 0u;
	[loop] do {
		n6 = n4 == n5;
		n5 = n5 + 1u;
		if (n6) {
			n8 = ((v2 >> 9u) & 3u) + 1u;
			n7 = 0u;
			[loop] for (; n7 < n8; n7 = n7 + 1u) {
				path = (path * 33u) + WaveActiveCountBits(true);
				[branch] if (((v0 & 0x10000u) != 0u) && (path = (path * 33u) + WaveActiveCountBits(true), (((v1 >> 28u) & 15u) < 8u))) {
					path = (path * 33u) + WaveActiveMax(v3);
					n9 = 0u;
					n11 = ((v1 >> 25u) & 3u) + 1u;
					n10 = 0u;
					[loop] for (; n10 < n11; n10 = n10 + 1u) {
						n9 = WaveActiveSum(v2);
						if (((v1 >> (n10 * 3u)) & 7u) < 3u) {
							v2 = v2 - n10;
							break;
						}
						if (((v2 >> (n10 * 3u)) & 7u) < 3u) {
							path = (path * 33u) + 32122u;
							break;
						}
						path = (path * 33u) + WaveReadLaneFirst(v3);
					}
					path = (path * 33u) + WavePrefixSum(n9);
				} else {
					path = (path * 33u) + (WaveActiveAnyTrue((((v1 + (n7 * 0xef9ed1e1u)) >> 19u) & 15u) < 5u) ? 5u : 9u);
				}
			}
		}
	} while (!n6);
	path = (path * 33u) + WaveActiveCountBits(v2 >= 0x33333332u);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
