// A row of constants is loaded again only where no earlier load dominates.
//
// RUN: shader-opt -O0 %s | FileCheck %s --implicit-check-not='call <4 x float> @llvm.shader.buffer.load'
ps_5_0
dcl_constantbuffer cb0[2], immediateIndexed
dcl_output o0.x
// CHECK: call <4 x float> @llvm.shader.buffer.load{{.*}}, i32 0, i32 16, i32 0)
if_nz cb0[0].x
  // CHECK: call <4 x float> @llvm.shader.buffer.load{{.*}}, i32 1, i32 16, i32 0)
  add r0.x, cb0[0].y, cb0[1].x
else
  // CHECK: call <4 x float> @llvm.shader.buffer.load{{.*}}, i32 1, i32 16, i32 0)
  mul r0.x, cb0[1].x, cb0[1].y
endif
// CHECK: call <4 x float> @llvm.shader.buffer.load{{.*}}, i32 1, i32 16, i32 0)
mad o0.x, r0.x, cb0[1].x, cb0[0].z
ret
