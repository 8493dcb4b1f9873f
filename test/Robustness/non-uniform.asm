// An index stays non-uniform through every optimisation, even where a uniform
// access has the same index. Lavapipe would forgive its loss.
//
// RUN: shader-opt -O1 --target=spirv -S %s | FileCheck %s
// RUN: shader-opt -O2 --target=spirv -S %s | FileCheck %s
// RUN: shader-opt -passes='default<O2>' --target=spirv -S %s | FileCheck %s
// RUN: shader-opt -O2 %s -o %t.spv && shader-opt -O2 --target=spirv -S %t.spv | FileCheck %s
// RUN: shader-opt -O2 --target=glsl --env=vulkan1.3 %s | FileCheck %s --check-prefix=GLSL
//
// Vulkan wants the decoration on the operand of the access itself.
// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-DAG: OpCapability StorageBufferArrayNonUniformIndexing
// RUN: shader-opt -O2 %s -o %t.spv && spirv-dis --raw-id %t.spv > %t.text
// RUN: tac %t.text | FileCheck %s --check-prefix=OPERANDS
// OPERANDS:     OpImageSampleExplicitLod %{{[0-9]+}} [[TEXTURE:%[0-9]+]]
// OPERANDS:     OpAtomicIAdd %{{[0-9]+}} [[POINTER:%[0-9]+]]
// OPERANDS-DAG: OpDecorate [[TEXTURE]] NonUniform
// OPERANDS-DAG: OpDecorate [[POINTER]] NonUniform
//
// GLSL: atomicAdd({{.*}}[nonuniformEXT(
// GLSL: textureLod({{.*}}nonuniformEXT(
ps_5_1
dcl_sampler S0[0:0], mode_default, space=0
dcl_resource_texture2d (float,float,float,float) T0[0:7], space=0
dcl_uav_raw U0[1:8], space=0
dcl_input_ps constant v0.xy
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 2
resinfo r1.xy, l(0), T0[v0.x + 0].xyzw
mul r1.xy, r1.xyxx, v1.xyxx
atomic_iadd U0[v0.x + 1] { nonuniform }, l(0), l(1)
if_nz v0.y
  sample_l r0.xyzw, r1.xyxx, T0[v0.x + 0].xyzw { nonuniform }, S0[0], l(0)
else
  mov r0.xyzw, l(0, 0, 0, 0)
endif
mov o0.xyzw, r0.xyzw
ret
