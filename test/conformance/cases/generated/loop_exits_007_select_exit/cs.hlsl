cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3, n4, n5, n6, n8, n9, n10;
	bool n7, n11;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n5 = (v2 >> 9u) & 3u;
	n6 = 0u;
	[loop] do {
		n7 = n5 == n6;
		n6 = n6 + 1u;
		n4 = 0u;
		if (n7) {
			n4 = WaveActiveSum(v1);
		}
	} while (!n7);
	path = (path * 33u) + n4;
	path = (path * 33u) + WavePrefixCountBits(true);
	path = (path * 33u) + WaveActiveSum(v2);
	[branch] if (v1 >= 0x7fffffffu) {
		path = (path * 33u) + WaveActiveSum(v2);
		path = (path * 33u) + WavePrefixCountBits(((v0 >> 7u) & 15u) < 13u);
		n9 = (v1 >> 25u) & 3u;
		n10 = 0u;
		[loop] do {
			n11 = n9 == WaveReadLaneFirst(n9);
			n10 = n10 + 1u;
			n8 = 0u;
			if (n11) {
				n8 = WaveActiveSum(v3);
			}
		} while (!n11);
		path = (path * 33u) + n8;
	}
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
