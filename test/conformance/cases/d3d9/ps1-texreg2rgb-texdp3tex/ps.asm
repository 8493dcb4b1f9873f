ps_1_2
tex t0
texreg2rgb t1, t0
texdp3tex t2, t0
mul r0, t1, t2
