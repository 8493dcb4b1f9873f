ps_3_0
mov r0, c0
mov r0, r0.yxwz
add r0.xy, r0.yxzw, r0.x
mov oC0, r0
mov r1, c0
crs r1.xyz, r1, c1
mov oC1, r1
setp_lt p0, c0, r0
(p0.yxwz) setp_eq p0, c0, c0
mov r2, c0
(p0) mov r2, -r2.wzyx
mov oC2, r2
