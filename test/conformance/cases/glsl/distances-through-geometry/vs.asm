// input: POSITION 0 xy 0 NONE float
// output: SV_Position 0 xyzw 0 POS float
// output: SV_ClipDistance 0 xy 1 CLIPDST float
// output: SV_CullDistance 0 z 1 CULLDST float
vs_5_0
dcl_input v0.xy
dcl_output_siv o0.xyzw, position
dcl_output_siv o1.xy, clip_distance
dcl_output_siv o1.z, cull_distance
mov o0.xy, v0.xyxx
mov o0.zw, l(0, 0, 0, 1.0)
mov o1.x, v0.x
mov o1.yz, l(0, 3.0, 5.0, 0)
ret
