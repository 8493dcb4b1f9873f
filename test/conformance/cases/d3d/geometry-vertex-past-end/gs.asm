// input:  POSITION 0 xyzw 0 NONE float
// output: SV_Position 0 xyzw 0 POS float
// output: TEXCOORD 0 xyzw 1 NONE float
gs_4_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_input v[3][0].xyzw
dcl_temps 2
dcl_inputprimitive triangle
dcl_outputtopology trianglestrip
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_maxout 3
mov r0.xyz, cb0[0].xyzx
mov r1.x, v[r0.x + 0][0].x
mov r1.y, v[r0.y + 0][0].x
mov r1.z, v[r0.z + 0][0].x
mov r1.w, v[0][0].x
mov o0.xyzw, v[0][0].xyzw
mov o1.xyzw, r1.xyzw
emit
mov o0.xyzw, v[1][0].xyzw
mov o1.xyzw, r1.xyzw
emit
mov o0.xyzw, v[2][0].xyzw
mov o1.xyzw, r1.xyzw
emit
ret
