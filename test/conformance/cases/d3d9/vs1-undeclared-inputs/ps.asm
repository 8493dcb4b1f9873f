ps_2_0
dcl t0
dcl v0
mul oC0, t0, v0
