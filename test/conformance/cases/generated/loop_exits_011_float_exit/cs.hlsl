cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n7, n8, n9;
	float n4, n5;
	bool n6;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = float((int((((v2 >> 9u) & 3u) << 30u)) >> 19)) * 0.25;
	n5 = n4;
	[loop] do {
		n6 = WaveActiveMin(n4) >= n4;
		if (n6) {
			n5 = WaveActiveSum(float((int(v1) >> 19)) * 0.25);
		}
	} while (!n6);
	path = (path * 33u) + uint(int((n5 * 4.0)));
	path = (path * 33u) + WavePrefixCountBits(true);
	[branch] if (((v0 >> 24u) & 15u) < 8u) {
		path = (path * 33u) + WaveActiveCountBits(((v0 >> 17u) & 15u) < 13u);
		n7 = 0u;
		n9 = ((v3 >> 1u) & 3u) + 1u;
		n8 = 0u;
		[loop] for (; n8 < n9; n8 = n8 + 1u) {
			n7 = WaveActiveSum(v3);
			if (((v0 >> (n8 * 3u)) & 7u) < 3u) {
				v2 = (v2 * 0xdb0b6ddfu) + 1u;
				break;
			}
			if (((v3 >> (n8 * 3u)) & 7u) < 3u) {
				path = (path * 33u) + 10170u;
				break;
			}
			path = (path * 33u) + WaveActiveBitXor(v2);
		}
		path = (path * 33u) + WavePrefixSum(n7);
	} else {
		path = (path * 33u) + WavePrefixSum(v2);
	}
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
