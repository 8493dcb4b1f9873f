ps_1_4
texcrd r0.xy, t0_dw.xyw
texcrd r1.xy, t1_dw.xyw
mov r0.z, r1.x
mov r0.w, r1.y
