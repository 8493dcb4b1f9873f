// input: SV_Position 0 xyzw 0 POS float
// input: SV_ClipDistance 0 x 1 CLIPDST float
// input: SEEN 0 x 2 NONE float
// output: SV_Target 0 x 0 TARGET float
ps_5_0
dcl_input_ps linear v2.x
dcl_output o0.x
mov o0.x, v2.x
ret
