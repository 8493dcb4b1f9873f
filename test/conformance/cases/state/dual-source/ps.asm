ps_2_0
dcl t0
mov oC0, t0
mov oC1, t0.wzyx
