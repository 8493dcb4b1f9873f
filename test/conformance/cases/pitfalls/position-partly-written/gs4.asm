gs_4_0
dcl_input_siv v[3][0].xyzw, position
dcl_inputprimitive triangle
dcl_outputtopology trianglestrip
dcl_output_siv o0.xyzw, position
dcl_maxout 3
mov o0.xy, v[0][0].xyxx
emit
mov o0.xy, v[1][0].xyxx
emit
mov o0.xy, v[2][0].xyxx
emit
ret
