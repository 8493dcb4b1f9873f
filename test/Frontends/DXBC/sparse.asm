// The status is asked for only where a register takes it. Lavapipe's tests do
// not reach this.
//
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: %if target-spirv %{ shader-opt --target=spirv %s -o %t && %validate-spirv %t %}
ps_5_0
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input_ps linear v0.xy
dcl_resource_raw t1
dcl_output o0.xyzw
// CHECK: [[BOTH:%.+]] = call { <4 x float>, i32 } @llvm.shader.sample.{{.*}}, float 2.0{{[^,]*}})
// CHECK: [[STATUS:%.+]] = extractvalue { <4 x float>, i32 } [[BOTH]], 1
// CHECK: call i1 @llvm.shader.is.resident(i32 [[STATUS]])
sample_cl_s o0.x, r0.x, v0.xyxx, t0.xyzw, s0, l(2.0)
check_access_fully_mapped o0.y, r0.x
// CHECK: call <4 x float> @llvm.shader.gather
gather4_s o0.z, null, v0.xyxx, t0.xyzw, s0.y
// A status is plain data, which may go through a phi.
// CHECK: phi i32
if_nz o0.y
  ld_raw_s r1.x, r0.x, l(0), t1.x
endif
check_access_fully_mapped o0.w, r0.x
ret
