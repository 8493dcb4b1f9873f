// input:  POSITION 0 xyzw 0 NONE float
// output: SV_Position 0 xyzw 0 POS float
// output: TEXCOORD 0 x 1 NONE float
// output: TEXCOORD 1 x 2 NONE float
// output: COLOR 0 x 3 NONE float
vs_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
dcl_output o1.x
dcl_output o2.x
dcl_output o3.x
dcl_indexrange o1.x 2
dcl_temps 1
mov o0.xyzw, v0.xyzw
mov o1.x, l(1.0)
mov o2.x, l(2.0)
mov o3.x, l(3.0)
mov r0.x, cb0[0].x
mov o[r0.x + 1].x, l(99.0)
mov r0.x, l(2)
mov o[r0.x + 1].x, l(98.0)
ret
