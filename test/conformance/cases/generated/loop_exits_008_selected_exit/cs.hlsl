cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n6, n7, n8;
	bool n5;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n7 = ((v1 >> 12u) & 3u) + 1u;
	n6 = 0u;
	[loop] for (; n6 < n7; n6 = n6 + 1u) {
		n5 = ((v2 >> (n6 * 3u)) & 7u) < 3u;
		if (n5) {
			path = (path * 33u) + WavePrefixCountBits(true);
			n8 = 0u;
			[branch] if ((((v2 + (n6 * 0xe42988e3u)) >> 0u) & 15u) < 8u) {
				n8 = 1u;
				path = (path * 33u) + countbits(WaveActiveBallot((((v0 + (n6 * 0xc183d685u)) >> 12u) & 15u) < 13u).x);
			}
			path = (path * 33u) + WavePrefixSum(v1);
			if (n8 == 1u) {
				path = (path * 33u) + WavePrefixSum(v2);
				[branch] if ((((v1 >> 25u) & 15u) < 8u) && (path = (path * 33u) + WaveActiveBitXor(v2), ((((v3 + (n6 * 0xbc36b34bu)) >> 15u) & 15u) < 8u))) {
					path = (path * 33u) + WaveReadLaneFirst(v0);
				} else {
					path = (path * 33u) + countbits(WaveActiveBallot(v0 >= 0x33333332u).x);
				}
			}
		}
		n4 = n5 ? 3u : 4u;
		if (n4 == 3u) {
			break;
		}
	}
	path = (path * 33u) + WaveActiveMax(v3);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
