vs_2_0
dcl_position v0
mov oPos, v0
mov r0, c0
mov r1, c0
mov r2, c0
m4x4 r0, r0, c1
m3x4 oT1, c0, c1
m3x3 r1.xyz, r1, c2
m3x2 r2.xy, -r2, c3
mov oT0, r0
mov oT2, r1
mov oT3, r2
