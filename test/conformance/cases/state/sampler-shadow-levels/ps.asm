ps_3_0
dcl_texcoord v0
dcl_texcoord1 v1
dcl_2d s0
texldp r0, v0, s0
texldl r1, v0, s0
texldd r2, v0, s0, v0, v0
mov r0.y, r1
mov r0.z, r2
mov r0.w, v1
mov oC0, r0
