// Bits, branches and the workgroup's size prove indices into shared memory to be in range.
// REQUIRES: frontend-dxbc
// RUN: shader-opt %s | FileCheck %s --check-prefixes=CHECK,ANY
// RUN: shader-opt %s --device=radv | FileCheck %s --check-prefix=CHECK --implicit-check-not=umin

// CHECK-NOT: umin
// CHECK:     store i32 1,
// CHECK-NOT: umin
// CHECK:     store i32 2,
// The last indices may be 64 and 65. Some devices need no clamp for the load, but all need the test for the store.
// ANY:       @llvm.umin.i32(i32 {{%.+}}, i32 63)
// CHECK:     icmp ult i32 {{%.+}}, 64
cs_5_0
dcl_input vThreadIDInGroupFlattened
dcl_temps 2
dcl_tgsm_structured g0, 4, 64
dcl_thread_group 64, 1, 1
and r0.y, vThreadIDInGroupFlattened.x, l(48)
or r0.y, r0.y, l(14)
iadd r0.y, r0.y, l(-14)
ld_structured r1.x, r0.y, l(0), g0.xxxx
store_structured g0.x, r0.y, l(0), l(1)
if_nz vThreadIDInGroupFlattened.x
  iadd r0.x, vThreadIDInGroupFlattened.x, l(-1)
  ld_structured r1.y, r0.x, l(0), g0.xxxx
  iadd r1.x, r1.x, r1.y
  store_structured g0.x, r0.x, l(0), l(2)
endif
iadd r0.x, vThreadIDInGroupFlattened.x, l(1)
ld_structured r1.y, r0.x, l(0), g0.xxxx
iadd r1.x, r1.x, r1.y
iadd r0.x, vThreadIDInGroupFlattened.x, l(2)
store_structured g0.x, r0.x, l(0), r1.x
