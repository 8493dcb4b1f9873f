ps_3_0
def c0, 0.5, 3, -1, 0
dcl vPos.xy
add r0, vPos.x, -c0.x
mov r0.y, c0.z
setp_ne p0, r0, c0.z
(p0) texkill r0
mul r1, vPos.x, c0.y
dsx oC0, r1
