// REQUIRES: frontend-dxbc
// RUN: shader-opt %s -o %t.glsl && glslang --quiet -S vert %t.glsl
// RUN: FileCheck %s < %t.glsl
// RUN: shader-opt %s -passes=shader-simplify,shader-index-members,shader-recover-matrices | FileCheck %s --check-prefix=IR
// IR: call [3 x <4 x float>] @llvm.shader.buffer.load{{.*}}, i32 range(i32 0, 4) %{{.*}}, i32 48, i32 112)
// RUN: grep -v '^//' %s | shader-opt - --target=glsl | FileCheck %s --check-prefix=UNNAMED
// RUN: shader-opt %s --for-reading -o %t.glsl && glslang --quiet -S vert %t.glsl
// RUN: FileCheck %s --check-prefix=READING < %t.glsl
//
// Buffer Definitions:
// cbuffer Scene
// {
//   float4x4 toClip;    // Offset: 0 Size: 64
//   float4 red;         // Offset: 64 Size: 16
//   float4 green;       // Offset: 80 Size: 16
//   float4 blue;        // Offset: 96 Size: 16
//   float4x3 bones[4];  // Offset: 112 Size: 192
//   float4 lights[8];   // Offset: 304 Size: 128
// }
// Resource Bindings:
// Scene cbuffer NA NA cb0 1
//
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[27], dynamicIndexed
dcl_input v0.xyzw
dcl_input v1.xyz
dcl_input v2.x
dcl_output_siv o0.xyzw, position
dcl_output o1.xyz
dcl_output o2.xyz
dcl_output o3.xyz
dcl_output o4.xyzw
dcl_output o5.xyzw
dcl_output o6.xyzw
dcl_temps 1
// CHECK: const uint lights_row = 19u;
// CHECK: void main

// An invariant position keeps its arithmetic.
// CHECK: precise vec4 {{.*}}fma(
// READING: Scene.toClip * vec4(in_TEXCOORD0.xyz, 1.0)
mul r0.xyzw, v0.yyyy, cb0[1].xyzw
mad r0.xyzw, cb0[0].xyzw, v0.xxxx, r0.xyzw
mad r0.xyzw, cb0[2].xyzw, v0.zzzz, r0.xyzw
add o0.xyzw, r0.xyzw, cb0[3].xyzw

// CHECK-DAG: mat3(Scene.toClip) * in_TEXCOORD1
// UNNAMED: mat3(cb0_vs[0].xyz, cb0_vs[1].xyz, cb0_vs[2].xyz) * in_TEXCOORD1
mul r0.xyz, v1.yyyy, cb0[1].zxyz
mad r0.xyz, cb0[0].zxyz, v1.xxxx, r0.xyzx
mad o1.xyz, cb0[2].xyzx, v1.zzzz, r0.yzxy

// Three members are no matrix.
// CHECK-DAG: dot(in_TEXCOORD1, Scene.green.xyz)
dp3 o2.x, v1.xyzx, cb0[4].xyzx
dp3 o2.y, v1.xyzx, cb0[5].xyzx
dp3 o2.z, v1.xyzx, cb0[6].xyzx

// CHECK-DAG: in_TEXCOORD0 * Scene.bones[{{.*}}]
and r0.x, v2.x, l(3)
imul null, r0.x, r0.x, l(3)
dp4 o3.x, v0.xyzw, cb0[r0.x + 7].xyzw
dp4 o3.y, v0.xyzw, cb0[r0.x + 8].xyzw
dp4 o3.z, v0.xyzw, cb0[r0.x + 9].xyzw

// CHECK-DAG: Scene.lights[{{.*}} + 4u]
and r0.x, v2.x, l(3)
mov o4.xyzw, cb0[r0.x + 23].xyzw

// These indices may leave the array.
// CHECK-DAG: Scene_vec4_vs[lights_row + {{.*}} + 5u]
mov o5.xyzw, cb0[r0.x + 24].xyzw
// CHECK-DAG: Scene_vec4_vs[bones_row + {{.*}}]
mov r0.x, v2.x
mov o6.xyzw, cb0[r0.x + 7].xyzw
ret
