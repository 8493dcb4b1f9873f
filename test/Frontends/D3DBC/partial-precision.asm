// REQUIRES: frontend-d3dbc, target-spirv
// An instruction with _pp is relaxed, but not its coordinates, nor what it shares with one of full precision.
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: shader-opt %s --target=spirv -S | grep RelaxedPrecision
ps_3_0
dcl_texcoord v0
dcl vPos.xy
dcl_2d s0
// CHECK: fdiv {{[^!]*$}}
// CHECK: @llvm.shader.sample{{.*}} !shader.relaxed
texldp_pp r0, v0, s0
// CHECK: fadd {{.*}} !shader.relaxed
add_pp r0.xy, r0, vPos
// CHECK: @llvm.floor{{[^!]*$}}
// CHECK: fadd {{[^!]*$}}
add r0.xy, r0, vPos
mov oC0, r0
