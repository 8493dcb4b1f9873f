// REQUIRES: frontend-dxbc
// RUN: shader-opt %s -o %t.glsl && glslang --quiet -S frag %t.glsl
// RUN: FileCheck %s < %t.glsl
// RUN: shader-opt %s -passes=shader-simplify,shader-recover-functions | FileCheck %s --check-prefix=IR
// IR: call contract <3 x float> @llvm.shader.normalize
//
// Precise arithmetic stays as it is.
// RUN: grep -v '^dcl_globalFlags' %s | shader-opt - --target=glsl | FileCheck %s --check-prefix=PRECISE
// PRECISE:     void main
// PRECISE-NOT: {{(normalize|length|distance|cross|reflect|pow|mix|smoothstep|mod)\(}}
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v0.xyz
dcl_input_ps linear v1.xyz
dcl_input_ps constant v2.xy
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output o2.xyzw
dcl_output o3.xyzw
dcl_output o4.xyzw
dcl_output o5.xyzw
dcl_output o6.xyzw
dcl_temps 2
// CHECK: void main

// CHECK-DAG: normalize([[A:in_TEXCOORD0]].xyz)
dp3 r0.x, v0.zxyz, v0.zxyz
rsq r0.x, r0.x
mul o0.xyz, r0.xxxx, v0.xyzx
// CHECK-DAG: length([[B:in_TEXCOORD1]].xy)
mul r0.x, v1.x, v1.x
mad r0.x, v1.y, v1.y, r0.x
sqrt o0.w, r0.x

// CHECK-DAG: cross([[B]].xyz, [[A]].xyz)
mul r0.xyz, v0.yzxy, v1.zxyz
mad o1.xyz, v0.zxyz, v1.yzxy, -r0.xyzx
// CHECK-DAG: distance([[A]].xyz, [[B]].xyz)
add r0.xyz, v0.xyzx, -v1.xyzx
dp3 r0.x, r0.xyzx, r0.xyzx
sqrt o1.w, r0.x

// CHECK-DAG: reflect(-[[A]].xyz, [[B]].xyz)
dp3 r0.x, v0.xyzx, v1.xyzx
add r0.x, r0.x, r0.x
mad o2.xyz, v1.xyzx, r0.xxxx, -v0.xyzx
// With the other sign it is no reflection.
// CHECK-DAG: * [[B]].x + [[A]].x
mad o2.w, r0.x, v1.x, v0.x

// CHECK-DAG: pow(vec3([[A]].xy, abs([[B]].z)), vec3(2.2, 2.2, 3.0))
log r0.xy, v0.xyxx
mul r0.xy, r0.xyxx, l(2.2, 2.2, 0, 0)
exp o3.xy, r0.xyxx
// A driver may multiply out a whole power, and then gives no NaN.
// CHECK-DAG: exp2(log2([[A]].z) * 3.0)
log r0.x, v0.z
mul r0.x, r0.x, l(3.0)
exp o3.z, r0.x
log r0.x, |v1.z|
mul r0.x, r0.x, l(3.0)
exp o3.w, r0.x

// CHECK-DAG: mix([[A]].xy, [[B]].yz, [[A]].z)
add r0.xy, v1.yzyy, -v0.xyxx
mad o4.xy, v0.zzzz, r0.xyxx, v0.xyxx
// CHECK-DAG: smoothstep(0.0, 1.0, saturate([[B]].x))
mov_sat r0.x, v1.x
mad r0.y, r0.x, l(-2.0), l(3.0)
mul r0.x, r0.x, r0.x
mul o4.z, r0.x, r0.y
// CHECK-DAG: mod([[A]].x, [[B]].y)
div r0.x, v0.x, v1.y
round_ni r0.x, r0.x
mad o4.w, -v1.y, r0.x, v0.x

// CHECK-DAG: clampNum([[A]].y, -1.0, 4.0)
max r0.x, v0.y, l(-1.0)
min o5.x, r0.x, l(4.0)
// An integer is never a NaN.
// CHECK-DAG: smoothstep(2.0, 12.0, float({{.*}}))
utof r0.x, v2.x
add r0.x, r0.x, l(-2.0)
mul_sat r0.x, r0.x, l(0.1)
mad r0.y, r0.x, l(-2.0), l(3.0)
mul r0.y, r0.x, r0.y
mul o5.y, r0.x, r0.y
// CHECK-DAG: clamp({{[^,]*}}, -3, 9)
imin r0.x, v2.y, l(9)
imax r0.x, r0.x, l(-3)
itof o5.z, r0.x
// CHECK-DAG: max(min({{[^,]*}}, 2), 5)
imin r0.x, v2.x, l(2)
imax r0.x, r0.x, l(5)
itof o5.w, r0.x

// CHECK-DAG: % 7u
udiv r0.x, null, v2.x, l(7)
imad r0.x, r0.x, l(-7), v2.x
utof o6.xyzw, r0.xxxx
ret
