// input: POSITION 0 x 0 NONE float
// input: SV_VertexID 0 x 1 VERTID uint
// input: SV_InstanceID 0 x 2 INSTID uint
// output: SV_Position 0 xyzw 0 POS float
// output: IDS 0 xy 1 NONE uint
vs_5_0
dcl_input v0.x
dcl_input_sgv v1.x, vertex_id
dcl_input_sgv v2.x, instance_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
mov o0.x, v0.x
mov o0.yzw, l(0, 0, 0, 1.0)
mov o1.x, v1.x
mov o1.y, v2.x
ret
