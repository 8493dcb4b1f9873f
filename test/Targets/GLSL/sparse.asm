// REQUIRES: frontend-dxbc
// RUN: shader-opt %s --env=vulkan1.3 -o %t.glsl && %compile-glsl -S frag %t.glsl -o %t.spv
// RUN: %validate-spirv %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: not shader-opt %s --target=glsl 2>&1 | FileCheck %s --check-prefix=OPENGL
// OPENGL: error: OpenGL lacks sparse buffers and 1D images
//
// GLSL has no function for the first two, so SPIR-V's instructions are declared.
ps_5_0
dcl_resource_buffer (uint,uint,uint,uint) t0
dcl_resource_texture2d (float,float,float,float) t1
dcl_uav_typed_buffer (float,float,float,float) u2
dcl_output o0.xyz
dcl_output o1.xyz
dcl_temps 1
// CHECK: OpImageSparseFetch {{.*}} %int_1
ld_s o0.x, r0.x, l(1), t0.xyzw
// CHECK: OpImageSparseRead {{.*}} %int_2
ld_uav_typed_s o0.y, r0.y, l(2), u2.xyzw
// CHECK: OpImageSparseFetch {{.*}} Lod
ld_s o0.z, r0.z, l(3, 3, 0, 0), t1.xyzw
// CHECK-COUNT-3: OpImageSparseTexelsResident
check_access_fully_mapped o1.x, r0.x
check_access_fully_mapped o1.y, r0.y
check_access_fully_mapped o1.z, r0.z
ret
