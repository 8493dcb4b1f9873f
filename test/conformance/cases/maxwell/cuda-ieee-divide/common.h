// One source for the GPU (clang -x cuda, then ptxas -arch=sm_53) and for the
// CPU (a thread for each lane).
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long i64;
typedef unsigned char u8;
typedef unsigned short u16;
#ifdef __CUDA__
#define DEV static __attribute__((device))
#define KERNEL                                                                 \
  extern "C" __attribute__((global)) void k(const u32 *__restrict in,          \
                                            u32 *out, u32 n)
#define SHARED __attribute__((shared))
#define TID __nvvm_read_ptx_sreg_tid_x()
#define BID __nvvm_read_ptx_sreg_ctaid_x()
#define SYNC() __syncthreads()
#define SHFL_XOR(v, m) __nvvm_shfl_sync_bfly_i32(~0u, v, m, 0x1807)
#define SHFL_UP(v, d) __nvvm_shfl_sync_up_i32(~0u, v, d, 0x1800)
#define M(f) __nv_##f
#define EXTERN extern "C" __attribute__((device))
EXTERN float M(expf)(float), M(logf)(float), M(tanhf)(float), M(atanf)(float),
    M(cbrtf)(float), M(erff)(float), M(asinf)(float), M(sinpif)(float),
    M(log1pf)(float), M(roundf)(float);
EXTERN float M(powf)(float, float), M(atan2f)(float, float),
    M(fmodf)(float, float), M(hypotf)(float, float);
EXTERN double M(exp)(double), M(log)(double), M(atan)(double), M(cbrt)(double);
#else
#include <barrier>
#include <cmath>
#include <cstdio>
#include <thread>
#include <vector>
#define DEV static
#define KERNEL void k(const u32 *in, u32 *out, u32 n)
#define SHARED static
static thread_local int TID, BID;
static std::barrier<> Bar(64);
static int Lanes[64];
#define SYNC() Bar.arrive_and_wait()
static int shfl(int v, int from) {
  Lanes[TID] = v;
  SYNC();
  int r = Lanes[from];
  SYNC();
  return r;
}
#define SHFL_XOR(v, m) shfl(v, TID ^ (m))
#define SHFL_UP(v, d) shfl(v, (TID & 7) >= (d) ? TID - (d) : TID)
#define M(f) f
static float sinpif(float x) { return sin(M_PI * (double)x); }
KERNEL;
int main() {
  static u32 in[1024], out[1024];
  fread(in, 4, 1024, stdin);
  for (int b = 0; b < 2; b++) {
    std::vector<std::thread> t;
    for (int i = 0; i < 64; i++)
      t.emplace_back([=] {
        TID = i;
        BID = b;
        k(in, out, 100);
      });
    for (auto &x : t)
      x.join();
  }
  fwrite(out, 4, 1024, stdout);
}
#endif
#define GID (BID * 64 + TID)
#define NOINLINE __attribute__((noinline))
#define ADD(p, v) __atomic_fetch_add(p, v, __ATOMIC_RELAXED)
DEV inline float asf(u32 x) { return __builtin_bit_cast(float, x); }
DEV inline u32 asu(float x) { return __builtin_bit_cast(u32, x); }
DEV inline float unit(u32 x) { return (x >> 8) * (1.0f / 16777216); }
