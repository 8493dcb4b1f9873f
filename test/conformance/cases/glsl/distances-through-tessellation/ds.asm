// input: SV_Position 0 xyzw 0 POS float
// input: SV_ClipDistance 0 xy 1 CLIPDST float
// input: SV_CullDistance 0 z 1 CULLDST float
// patch: SV_TessFactor 0 x 0 TRIEDGE float
// patch: SV_TessFactor 1 x 1 TRIEDGE float
// patch: SV_TessFactor 2 x 2 TRIEDGE float
// patch: SV_InsideTessFactor 0 x 3 TRIINT float
// output: SV_Position 0 xyzw 0 POS float
// output: SV_ClipDistance 0 x 1 CLIPDST float
// output: SEEN 0 x 2 NONE float
ds_5_0
dcl_input_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_input vDomain.xyz
dcl_input vicp[3][0].xyzw
dcl_input vicp[3][1].xz
dcl_output_siv o0.xyzw, position
dcl_output_siv o1.x, clip_distance
dcl_output o2.x
dcl_temps 2
mul r0.xyzw, vDomain.xxxx, vicp[0][0].xyzw
mad r0.xyzw, vDomain.yyyy, vicp[1][0].xyzw, r0.xyzw
mad o0.xyzw, vDomain.zzzz, vicp[2][0].xyzw, r0.xyzw
mul r1.x, vDomain.x, vicp[0][1].x
mad r1.x, vDomain.y, vicp[1][1].x, r1.x
mad o1.x, vDomain.z, vicp[2][1].x, r1.x
mov o2.x, vicp[1][1].z
ret
