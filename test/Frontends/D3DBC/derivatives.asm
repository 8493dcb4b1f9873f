// A sample of an input in a divergent branch gets gradients from before it,
// also where the sampler's dimension is pipeline state.
//
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: shader-opt --state=sampler-dimension0=cube %s | FileCheck %s
//
// CHECK: @llvm.shader.deriv.x
// CHECK: @llvm.shader.deriv.y
// CHECK: br i1
// CHECK: call <4 x float> @llvm.shader.sample.lod
ps_3_0
dcl_texcoord0 v0
dcl_2d s0
mov r0, c0
if_lt v0.w, r0.x
  texld r0, v0, s0
endif
mov oC0, r0
