ps_2_0
dcl v0
dcl v1
dcl t0
mov oC0, v0
mov oC1, v1
mov oC2, t0
