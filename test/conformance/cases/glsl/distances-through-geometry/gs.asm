// input: SV_Position 0 xyzw 0 POS float
// input: SV_ClipDistance 0 xy 1 CLIPDST float
// input: SV_CullDistance 0 z 1 CULLDST float
// output: SV_Position 0 xyzw 0 POS float
// output: SV_ClipDistance 0 x 1 CLIPDST float
// output: SEEN 0 x 2 NONE float
gs_5_0
dcl_input_siv v[3][0].xyzw, position
dcl_input_siv v[3][1].x, clip_distance
dcl_input_siv v[3][1].z, cull_distance
dcl_inputprimitive triangle
dcl_stream m0
dcl_outputtopology trianglestrip
dcl_output_siv o0.xyzw, position
dcl_output_siv o1.x, clip_distance
dcl_output o2.x
dcl_maxout 3
mov o0.xyzw, v[0][0].xyzw
mov o1.x, v[0][1].x
mov o2.x, v[0][1].z
emit_stream m0
mov o0.xyzw, v[1][0].xyzw
mov o1.x, v[1][1].x
mov o2.x, v[1][1].z
emit_stream m0
mov o0.xyzw, v[2][0].xyzw
mov o1.x, v[2][1].x
mov o2.x, v[2][1].z
emit_stream m0
ret
