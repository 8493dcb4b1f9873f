// REQUIRES: frontend-dxbc
// RUN: shader-opt %s -o %t.glsl && glslang --quiet -S comp %t.glsl
// RUN: FileCheck %s < %t.glsl
cs_5_0
// A buffer is declared once for each sign.
// CHECK-DAG: uint uav0[];
// CHECK-DAG: int uav0_int[];
// CHECK: shared uint
dcl_uav_raw u0
dcl_tgsm_raw g0, 4
dcl_thread_group 4, 1, 1
// CHECK:      atomicMax(uav0[0], 1u);
// CHECK-NEXT: atomicMin(uav0_int[0], -2);
atomic_umax u0, l(0), l(1)
atomic_imin u0, l(0), l(-2)
// Shared memory has one sign, so the other is a loop.
// CHECK-NEXT: atomicMax({{.*}}, 3u);
// CHECK:      atomicCompSwap({{.*}}min(
atomic_umax g0, l(0), l(3)
atomic_imin g0, l(0), l(-4)
ret
