// Colours each face by its normal, which is not interpolated, and draws a white disc on it.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// NORMAL                   0   xyz         0     NONE   float   xyz
// TEXCOORD                 0   xy          1     NONE   float   xy
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
//
ps_4_0
dcl_input_ps constant v0.xyz
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 2
add r0.xy, v1.xyxx, l(-0.5, -0.5, 0.0, 0.0)
dp2 r0.x, r0.xyxx, r0.xyxx
lt r0.x, r0.x, l(0.04)
mad r1.xyz, |v0.xyzx|, l(0.6, 0.6, 0.6, 0.0), l(0.2, 0.2, 0.2, 0.0)
movc o0.xyz, r0.xxxx, l(1.0, 1.0, 1.0, 0.0), r1.xyzx
mov o0.w, l(1.0)
ret
