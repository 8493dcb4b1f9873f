// The lanes agree on the index only within one iteration, so the access stays in the loop.
// REQUIRES: target-spirv
// RUN: shader-opt --target=spirv -S %s | FileCheck %s
// RUN: shader-opt -O2 --target=spirv -S %s | FileCheck %s
// CHECK: OpLoopMerge [[MERGE:%[0-9]+]]
// CHECK: OpImageFetch
// CHECK: [[MERGE]] = OpLabel
ps_5_1
dcl_resource_texture2d (float,float,float,float) T0[0:7], space=0
dcl_input_ps constant v0.x
dcl_output o0.xyzw
dcl_temps 1
mov r0.x, l(0)
loop
  ieq r0.y, r0.x, v0.x
  if_nz r0.y
    ld o0.xyzw, l(0, 0, 0, 0), T0[r0.x + 0].xyzw
    break
  endif
  iadd r0.x, r0.x, l(1)
endloop
ret
