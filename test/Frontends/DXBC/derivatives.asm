// Samples in a divergent branch get gradients from before it, at every level.
// Software drivers forgive a missing one, so only the output shows them.
//
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: shader-opt -O1 %s | FileCheck %s
// RUN: shader-opt -O2 %s | FileCheck %s
// RUN: shader-opt -O2 --target=glsl --env=opengl4.5 %s | FileCheck %s --check-prefix=GLSL
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_immediateConstantBuffer { { 0.5, 0, 0, 0 }, { 0.25, 0, 0, 0 } }
dcl_constantbuffer cb0[2], immediateIndexed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_comparison
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2darray (float,float,float,float) t1
dcl_resource_texturecubearray (float,float,float,float) t2
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
dcl_temps 3

// Neither a discard nor a branch on a constant parts the quad.
// CHECK-NOT: deriv
// CHECK:     call <4 x float> @llvm.shader.sample.v4f32
discard_nz v0.w
if_nz cb0[0].x
  sample r0.xyzw, v0.xyxx, t0.xyzw, s0
endif

// The two samples share their gradients, which leave out the layer.
// CHECK:     [[DX:%.+]] = call <2 x float> @llvm.shader.deriv.x
// CHECK:     [[DY:%.+]] = call <2 x float> @llvm.shader.deriv.y
// CHECK-NOT: deriv
// CHECK:     call <2 x float> @llvm.shader.texture.lod
// CHECK:     call float @llvm.shader.sample.f32
// CHECK:     br i1
// GLSL:      dFdxCoarse(
// GLSL:      textureQueryLod(
// GLSL:      if (
// GLSL:      textureGradOffset(
// GLSL:      textureGrad(
lt r1.x, v0.z, l(0.0)
if_nz r1.x
  udiv null, r1.x, cb0[1].z, cb0[1].w
  mad r1.xy, v0.xyxx, cb0[1].xyxx, icb[r1.x + 0].xxxx
  // CHECK: @llvm.shader.sample.lod{{.*}} [[DX]], <2 x float> [[DY]], <2 x i32> <i32 1, i32 2>
  sample_c_aoffimmi(1,2,0) r0.x, r1.xyxx, t0.xxxx, s1, v0.z
  // CHECK: call {{.*}} @llvm.exp2
  // CHECK: fmul {{.*}} [[DX]],
  // CHECK: @llvm.shader.sample.lod
  mov r1.z, r0.x
  sample_b r0.y, r1.xyzx, t1.xxxx, s0, r0.x
  lod r0.z, r1.xyxx, t0.xxxx, s0
  // GLSL has no gradients for this comparison, so all of it moves.
  sample_c r2.x, v0.xyzw, t2.xxxx, s1, l(0.5)
  // A coordinate that was fetched in the branch has no derivative.
  // CHECK: call <4 x float> @llvm.shader.sample.v4f32
  mov r2.y, r0.y
  sample r0.w, r2.xyxx, t0.xxxx, s0
endif
mov o0.xyzw, r0.xyzw
ret
