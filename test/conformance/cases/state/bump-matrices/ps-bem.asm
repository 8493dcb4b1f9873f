ps_1_4
texld r0, t0
texcrd r1.xyz, t1
bem r1.xy, r1, r0
phase
texld r1, r1
mov r0, r1
