cbuffer Uniforms : register(b0) { uint4 uniforms; };
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer outputs : register(u0);
static uint path;

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
	uint v0, v1, v2, v3;
	float n4, n5;
	bool n6;
	v0 = inputs.Load(4u * ((id.x * 2u) + 0u));
	v1 = inputs.Load(4u * ((id.x * 2u) + 1u));
	path = uniforms.x;
	v2 = v0 ^ v1;
	v3 = (v0 * 33u) + v1;
	n4 = float((int((((v2 >> 14u) & 3u) << 30u)) >> 19)) * 0.25;
	n5 = n4;
	[loop] do {
		n6 = WaveActiveMin(n4) >= n4;
		if (n6) {
			n5 = WaveActiveSum(float((int(v2) >> 19)) * 0.25);
		}
	} while (!n6);
	path = (path * 33u) + uint(int((n5 * 4.0)));
	path = (path * 33u) + WavePrefixSum(v2);
	outputs.Store(4u * ((id.x * 5u) + 0u), path);
	outputs.Store(4u * ((id.x * 5u) + 1u), (v0 * 33u) + v3);
	outputs.Store(4u * ((id.x * 5u) + 2u), v1);
	outputs.Store(4u * ((id.x * 5u) + 3u), v2);
}
