// Comparisons stay `i1` through the logic that fxc writes with masks.
//
// RUN: shader-opt -O1 %s | FileCheck %s --implicit-check-not=sext --implicit-check-not=bitcast
//
// CHECK: [[A:%.+]] = fcmp {{.*}}olt
// CHECK: [[B:%.+]] = fcmp {{.*}}oge
// CHECK: [[BOTH:%.+]] = and i1 [[A]], [[B]]
// CHECK: select {{.*}}i1 [[BOTH]], float 1.0{{.*}}, float 0.0
ps_5_0
dcl_input_ps linear v0.xy
dcl_output o0.x
lt r0.x, v0.x, l(1.0)
ge r0.y, v0.y, l(2.0)
and r0.x, r0.x, r0.y
and o0.x, r0.x, l(0x3f800000)
ret
