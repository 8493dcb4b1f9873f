// input: SV_Position 0 xyzw 0 POS float
// input: SV_ClipDistance 0 xy 1 CLIPDST float
// input: SV_CullDistance 0 z 1 CULLDST float
// output: SV_Position 0 xyzw 0 POS float
// output: SV_ClipDistance 0 xy 1 CLIPDST float
// output: SV_CullDistance 0 z 1 CULLDST float
// patch: SV_TessFactor 0 x 0 TRIEDGE float
// patch: SV_TessFactor 1 x 1 TRIEDGE float
// patch: SV_TessFactor 2 x 2 TRIEDGE float
// patch: SV_InsideTessFactor 0 x 3 TRIINT float
hs_5_0
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_triangle_cw
hs_fork_phase
dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor
dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor
dcl_output_siv o3.x, finalTriInsideTessFactor
mov o0.x, l(1.0)
mov o1.x, l(1.0)
mov o2.x, l(1.0)
mov o3.x, l(1.0)
ret
