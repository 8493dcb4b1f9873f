ps_1_4
texcrd r5.xyz, t0
phase
texdepth r5
mov r0, c0
