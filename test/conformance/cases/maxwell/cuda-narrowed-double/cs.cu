typedef unsigned char u8; typedef signed char s8; typedef unsigned short u16; typedef short s16;
typedef unsigned u32; typedef int s32; typedef unsigned long long u64; typedef long long s64;
#ifdef __CUDA__
#define DEVICE static __attribute__((device))
#define SHARED static __attribute__((shared))
#else
#define DEVICE static
#define SHARED static
#endif
template <class T> DEVICE T least(T a, T b) { return a < b ? a : b; }
template <class T> DEVICE T most(T a, T b) { return a > b ? a : b; }
template <class T> DEVICE T magnitude(T a) { return a < 0 ? (T)(0 - (u64)a) : a; }
template <class T> DEVICE s64 whole(T x) { return x > (T)-1e15 && x < (T)1e15 ? (s64)x : 7; }
// ptxas takes the plain truncation of a float's bits for a conversion, so they are mixed first.
template <class T> DEVICE T mix(T x) { return x + (x >> 9); }
DEVICE u32 bits(float x) { return x != x ? 1 : mix(__builtin_bit_cast(u32, x)); }
DEVICE u64 bits(double x) { return x != x ? 1 : mix(__builtin_bit_cast(u64, x)); }
constexpr bool shares = 1; SHARED u32 tile[64];
DEVICE bool start(const u32 *in, int g) { if (shares) tile[g] = in[g] * g; return in[g] % 5 != 0; }
DEVICE void finish(const u32 *in, u32 *out, int g) {
u32 h = 0; u64 *own = (u64 *)out + g * 7;
s32 v0 = ((const s64 *)in)[(g + 0) & 127] >> (in[g + 0] & 63);
u64 v1 = ((const s64 *)in)[(g + 37) & 127] >> (in[g + 1] & 63);
u32 v2 = ((const s64 *)in)[(g + 74) & 127] >> (in[g + 2] & 63);
u64 v3 = ((const s64 *)in)[(g + 111) & 127] >> (in[g + 3] & 63);
u8 v4 = ((const s64 *)in)[(g + 148) & 127] >> (in[g + 4] & 63);
s64 v5 = ((const s64 *)in)[(g + 185) & 127] >> (in[g + 5] & 63);
s32 array[8]; for (int i = 0; i < 8; ++i) array[i] = v0 >> i;
v4 = (u64)v4 - (u64)(u16)((u32)(u32)(whole((float)((double)mix((u32)(v5)) * (double)0.1))) + (u32)(s32)(bits((((float)mix((u64)(v0)) * (float)-3) - ((float)mix((u64)(v1)) * (float)1))))); h = h * 31 + (u32)v4;
own[0] ^= v0;
own[1] ^= v1;
own[2] ^= v2;
own[3] ^= v3;
own[4] ^= v4;
own[5] ^= v5;
own[6] = h;
}
extern "C" __attribute__((global)) void kernel(const u32 *in, u32 *out) {
  int g = __nvvm_read_ptx_sreg_tid_x();
  if (!start(in, g)) return;
  if (shares) __syncthreads();
  finish(in, out, g);
}
