// input:  SV_Position    0 xyzw 0 POS    float
// input:  SV_SampleIndex 0 x    1 SAMPLE uint
// output: SV_Target      0 xyzw 0 TARGET float
ps_5_0
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_input_ps_sgv constant v1.x, sampleIndex
dcl_output o0.xyzw
mov o0.xy, v0.xyxx
utof o0.zw, v1.xxxx
ret
