// Buffer Definitions:
// cbuffer B
// {
//   float4x4 a; // Offset: 0 Size: 64
//   float4x3 b; // Offset: 64 Size: 48
//   float4 c; // Offset: 112 Size: 16
//   float4x4 d[2]; // Offset: 128 Size: 128
//   float4 e[8]; // Offset: 256 Size: 128
// }
// Resource Bindings:
// B cbuffer NA NA cb0 1
//
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[24], dynamicIndexed
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 4
dcl_thread_group 1,1,1
iadd r3.x, vThreadID.x, l(1)
and r3.y, r3.x, l(1)

// normalize
dp3 r1.x, cb0[21].xzwx, cb0[21].xzwx
rsq r1.x, r1.xxxx
mul r0.xyz, cb0[21].xzwx, r1.xxxx
store_raw u0.xyz, l(0), r0.xyzw

// normalize in a multiply-add
dp3 r1.x, cb0[3].xyzx, cb0[3].xyzx
rsq r1.x, r1.xxxx
mad r0.xyz, r1.xxxx, cb0[3].xyzx, cb0[5].xyzx
store_raw u0.xyz, l(16), r0.xyzw

// normalize by a division
dp4 r1.x, cb0[17].zwxy, cb0[17].zwxy
sqrt r1.x, r1.xxxx
div r0.xyzw, cb0[17].zwxy, r1.xxxx
store_raw u0.xyzw, l(32), r0.xyzw

// normalize by a reciprocal
dp2 r1.x, cb0[22].xyxx, cb0[22].xyxx
sqrt r1.x, r1.xxxx
div r1.x, l(1.0), r1.xxxx
mul r0.xy, cb0[22].xyxx, r1.xxxx
store_raw u0.xy, l(48), r0.xyzw

// distance
add r1.xyz, cb0[14].yzxy, -cb0[19].yxwy
dp3 r1.x, r1.xyzx, r1.xyzx
sqrt r0.x, r1.xxxx
store_raw u0.x, l(64), r0.xyzw

// length, as the reciprocal of rsq
mul r1.x, cb0[1].zzzz, cb0[1].zzzz
mad r1.x, cb0[1].wwww, cb0[1].wwww, r1.xxxx
rsq r1.x, r1.xxxx
div r0.x, l(1.0), r1.xxxx
store_raw u0.x, l(80), r0.xyzw

// cross
mul r1.xyz, cb0[13].xwyx, cb0[7].yxzy
mad r0.xyz, cb0[13].yxwy, cb0[7].xzyx, -r1.xyzx
store_raw u0.xyz, l(96), r0.xyzw

// cross of a cross
mul r1.xyz, cb0[23].zxyz, cb0[9].yzxy
mul r2.xyz, cb0[23].yzxy, cb0[9].zxyz
add r2.xyz, r2.xyzx, -r1.xyzx
mul r1.xyz, r2.zxyz, -cb0[15].yzxy
mad r0.xyz, r2.yzxy, -cb0[15].zxyz, -r1.xyzx
store_raw u0.xyz, l(112), r0.xyzw

// reflect, as fxc writes it
dp3 r1.x, -cb0[15].xyzx, cb0[12].xywx
add r1.x, r1.xxxx, r1.xxxx
mad r0.xyz, cb0[12].xywx, -r1.xxxx, -cb0[15].xyzx
store_raw u0.xyz, l(128), r0.xyzw

// reflect, as DXC writes it
dp3 r1.x, -cb0[12].zwyz, cb0[2].xwzx
mul r1.x, r1.xxxx, l(2.0)
mul r1.xyz, -cb0[12].zwyz, r1.xxxx
add r0.xyz, cb0[2].xwzx, -r1.xyzx
store_raw u0.xyz, l(144), r0.xyzw

// pow
log r1.xyz, |cb0[16].xyzx|
mul r1.xyz, r1.xyzx, cb0[9].yyyy
exp r0.xyz, r1.xyzx
store_raw u0.xyz, l(160), r0.xyzw

// mix
add r1.xyzw, cb0[15].xyzw, -cb0[14].xzyw
mad r0.xyzw, cb0[10].xxxx, r1.xyzw, cb0[14].xzyw
store_raw u0.xyzw, l(176), r0.xyzw

// mix towards a product
mad r1.xy, cb0[20].xyzw, cb0[9].wzww, -cb0[11].xyzw
mad r0.xy, r1.xyzw, cb0[9].xxxx, cb0[11].xyzw
store_raw u0.xy, l(192), r0.xyzw

// mix from a constant
add r1.xy, cb0[3].zxyw, l(-0.25)
mad r0.xy, r1.xyzw, -cb0[6].xxxx, l(0.25)
store_raw u0.xy, l(208), r0.xyzw

// mix with two weights
add r1.x, l(1.0), -cb0[21].xxxx
mul r2.xyz, cb0[9].yxzy, r1.xxxx
mad r0.xyz, cb0[14].xyzx, cb0[21].xxxx, r2.xyzx
store_raw u0.xyz, l(224), r0.xyzw

// smoothstep
mul_sat r1.xy, cb0[13].zxzz, cb0[5].wxww
mad r2.xy, r1.xyxx, l(-2.0), l(3.0)
mul r1.xy, r1.xyxx, r1.xyxx
mul r0.xy, r1.xyxx, r2.xyxx
store_raw u0.xy, l(240), r0.xyzw

// smoothstep in a multiply-add
add r1.xy, cb0[17].wzww, l(-0.2)
mul_sat r1.xy, r1.xyxx, l(1.666667)
add r2.xy, r1.xyxx, r1.xyxx
add r2.xy, l(3.0), -r2.xyxx
mul r2.xy, r1.xyxx, r2.xyxx
mad r0.xy, r1.xyxx, r2.xyxx, cb0[11].wxww
store_raw u0.xy, l(256), r0.xyzw

// mod
div r1.xy, cb0[16].zyzz, cb0[13].xyxx
round_ni r1.xy, r1.xyxx
mad r0.xy, -cb0[13].xyxx, r1.xyxx, cb0[16].zyzz
store_raw u0.xy, l(272), r0.xyzw

// a matrix times a point
mul r1.xyzw, cb0[13].xyzw, cb0[13].wwww
mad r1.xyzw, cb0[13].xxxx, cb0[12].xyzw, r1.xyzw
mad r1.xyzw, cb0[14].xyzw, cb0[13].zzzz, r1.xyzw
add r0.xyzw, r1.xyzw, cb0[15].xyzw
store_raw u0.xyzw, l(288), r0.xyzw

// a corner of a matrix times a vector
mul r1.xyz, cb0[14].zxyw, cb0[12].xxxx
mad r1.xyz, cb0[12].yyyy, cb0[15].zxyw, r1.xyzw
mad r0.xyz, cb0[16].zxyw, cb0[12].zzzz, r1.xyzw
store_raw u0.xyz, l(304), r0.xyzw

// a vector times a matrix
dp4 r0.x, -cb0[9].xyzw, cb0[r3.x + 12].xyzw
dp4 r0.z, -cb0[9].xyzw, cb0[r3.x + 14].xyzw
dp4 r0.y, cb0[r3.x + 13].xyzw, -cb0[9].xyzw
dp4 r0.w, -cb0[9].xyzw, cb0[r3.x + 15].xyzw
store_raw u0.xyzw, l(320), r0.xyzw

// a vector times a corner of a matrix
dp3 r0.x, cb0[17].xwyx, cb0[r3.x + 13].xyzx
dp3 r0.y, cb0[17].xwyx, cb0[r3.x + 14].xyzx
dp3 r0.z, cb0[17].xwyx, cb0[r3.x + 15].xyzx
store_raw u0.xyz, l(336), r0.xyzw
ret
