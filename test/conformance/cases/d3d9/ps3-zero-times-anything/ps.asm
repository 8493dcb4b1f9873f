ps_3_0
def c9, 0, 2, 0, 1
mov r0, c0
mov r1, c1
mul oC0, r0, r1
mul oC1, r0, c9
dp2add r2.x, r1, r0, c9.y
lrp r2.y, r1.x, r0.x, c9.y
pow r2.z, r1.x, r1.y
dp4 r2.w, r0.xyxy, r1.xyxy
mov oC2, r2
nrm r3, r1.xxxw
mov r3.w, c9.w
mov oC3, r3
