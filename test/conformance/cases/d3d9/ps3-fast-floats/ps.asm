ps_3_0
mov r0, c0
nrm r1.xyz, r0
pow r1.w, -r0.x, r0.w
mov oC0, r1
lrp oC1, c1.x, r0, r0.wzyx
