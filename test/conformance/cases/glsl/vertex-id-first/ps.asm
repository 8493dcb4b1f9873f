// input: SV_Position 0 xyzw 0 POS float
// input: IDS 0 xy 1 NONE uint
// output: SV_Target 0 xy 0 TARGET uint
ps_5_0
dcl_input_ps constant v1.xy
dcl_output o0.xy
mov o0.xy, v1.xyxx
ret
