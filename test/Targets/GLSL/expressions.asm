// REQUIRES: frontend-dxbc
// RUN: shader-opt %s -o %t.glsl && glslang --quiet -S frag %t.glsl
// RUN: FileCheck %s --implicit-check-not=#extension < %t.glsl
// RUN: shader-opt %s --env=vulkan1.3 -o %t.glsl && %compile-glsl -S frag %t.glsl -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=VULKAN
// RUN: shader-opt %s --target=glsl --env=vulkan1.3 --feature=-float_controls | not grep spirv_
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v0.xyzw
dcl_input_ps linear v1.xyzw
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output o2.x
dcl_output o3.x
dcl_output o4.x
dcl_temps 2
// GLSL leaves open what `clamp` makes of a NaN, and `int` of a large float.
// CHECK: return isnan(x) ? 0.0 : clamp(x, 0.0, 1.0);
// CHECK: return isnan(x) ? 0 : x >= 2147483648.0 ? 0x7fffffff : int(max(x, -2147483648.0));

// CHECK-DAG: = (in_TEXCOORD0.wzyx + in_TEXCOORD1) * in_TEXCOORD1.x;
add r0.xyzw, v0.wzyx, v1.xyzw
mul o0.xyzw, r0.xyzw, v1.xxxx
// CHECK-DAG: = in_TEXCOORD1 - in_TEXCOORD0 * in_TEXCOORD0.yzwx;
mad o1.xyzw, -v0.xyzw, v0.yzwx, v1.xyzw
// CHECK-DAG: = isGreater(in_TEXCOORD0.x, 0.5) ? saturate(in_TEXCOORD0.y) : 2.0;
lt r0.x, l(0.5), v0.x
mov_sat r0.y, v0.y
movc o2.x, r0.x, r0.y, l(2.0)
// CHECK-DAG: = float(toInt(in_TEXCOORD0.z));
ftoi r0.x, v0.z
itof o3.x, r0.x
// On Vulkan, `precise` alone lets a driver take x - x for 0.
// CHECK-DAG: precise float {{.*}} = in_TEXCOORD0.w - in_TEXCOORD0.w;
// VULKAN: OpExecutionMode %main SignedZeroInfNanPreserve 32
// VULKAN: NoContraction
add [precise] o4.x, v0.w, -v0.w
ret
