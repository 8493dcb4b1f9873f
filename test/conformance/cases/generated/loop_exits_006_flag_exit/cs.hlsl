cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n5, n7, n8, n9, n11, n12;
	bool n6, n10;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = (v2 >> 24u) & 3u;
	n5 = 0u;
	[loop] do {
		n6 = n4 == WaveReadLaneFirst(n4);
		n5 = n5 + 1u;
		if (n6) {
			path = (path * 33u) + WavePrefixCountBits(((v0 >> 8u) & 15u) < 13u);
			path = (path * 33u) + (WaveIsFirstLane() ? 5u : 9u);
			n8 = ((v0 >> 27u) & 3u) + 1u;
			n7 = 0u;
			[loop] for (; n7 < n8; n7 = n7 + 1u) {
				if (v2 >= 0xccccccccu) {
					outputs.Store(4u * ((id.x * 5u) + 0u), path);
					return;
				}
				path = (path * 33u) + WavePrefixCountBits(((v0 >> 6u) & 15u) < 13u);
				n12 = ((v2 >> 9u) & 3u) + 1u;
				n11 = 0u;
				[loop] for (; n11 < n12; n11 = n11 + 1u) {
					n10 = ((v1 >> (n11 * 3u)) & 7u) < 3u;
					if (n10) {
						path = (path * 33u) + countbits(WaveActiveBallot((((v3 + (n11 * 0xdd43bebu)) >> 7u) & 15u) < 13u).x);
					}
					n9 = n10 ? 3u : 4u;
					if (n9 == 3u) {
						break;
					}
				}
			}
		}
	} while (!n6);
	path = (path * 33u) + WavePrefixCountBits(true);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
