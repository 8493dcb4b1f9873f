// input:  POSITION    0 xyzw 0 NONE float
// output: SV_Position 0 xyzw 0 POS  float
vs_5_0
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
mov o0.xyzw, v0.xyzw
ret
