// An array that is all of a constant buffer may be read past its declared end.
// REQUIRES: frontend-dxbc, target-glsl
// RUN: shader-opt %s --target=glsl | FileCheck %s
// CHECK: vec4 bones[1024];
// CHECK: Skin.bones[gl_GlobalInvocationID.x]

// Buffer Definitions:
//
// cbuffer Skin
// {
//   float4 bones[4];                   // Offset:    0 Size:    64
// }
//
// Resource Bindings:
//
// Name                                 Type  Format         Dim      HLSL Bind  Count
// ------------------------------ ---------- ------- ----------- -------------- ------
// Skin                              cbuffer      NA          NA            cb0      1
//
cs_5_0
dcl_constantbuffer CB0[4], dynamicIndexed
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 1
dcl_thread_group 1, 1, 1
mov r0.x, vThreadID.x
mov r0.xyzw, cb0[r0.x + 0].xyzw
store_raw u0.xyzw, l(0), r0.xyzw
ret
