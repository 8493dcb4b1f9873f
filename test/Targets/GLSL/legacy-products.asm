// REQUIRES: frontend-d3dbc
// RUN: shader-opt %s -o %t.glsl && glslang --quiet -S frag %t.glsl
// RUN: FileCheck %s < %t.glsl
// RUN: shader-opt %s --target=glsl --d3d9-float=fast | not grep legacy
ps_3_0
dcl_texcoord0 v0
dcl_texcoord1 v1
// CHECK: return mix(a, zero, equal(b, zero)) * mix(b, zero, equal(a, zero));
// CHECK: void main
// CHECK-DAG: = legacyMul(in_TEXCOORD0, in_TEXCOORD1) + in_TEXCOORD0.wzyx;
mad oC0, v0, v1, v0.wzyx
// CHECK-DAG: legacyDot(in_TEXCOORD0.xyz, in_TEXCOORD1.zyx)
dp3 oC1, v0, v1.zyxw
