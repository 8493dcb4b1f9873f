// input:  SV_Position 0 xyzw 0 POS float
// input:  TEXCOORD 0 x 1 NONE float
// input:  TEXCOORD 1 x 2 NONE float
// input:  COLOR 0 x 3 NONE float
// output: SV_Target 0 xyzw 0 TARGET float
ps_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_input_ps linear v1.x
dcl_input_ps linear v2.x
dcl_input_ps linear v3.x
dcl_output o0.xyzw
dcl_indexrange v1.x 2
dcl_temps 1
mov r0.xyz, cb0[0].xyzx
mov o0.x, v[r0.x + 1].x
mov o0.y, v[r0.y + 1].x
mov o0.z, v[r0.z + 1].x
mov o0.w, v3.x
ret
