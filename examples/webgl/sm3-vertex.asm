// Transforms a position by the rows c0 to c3, and lights the vertex from the direction c4.
vs_3_0
dcl_position v0
dcl_normal v1
dcl_texcoord v2
dcl_position o0
dcl_texcoord o1.xy
dcl_color o2
m4x4 o0, v0, c0
mov o1.xy, v2
dp3_sat o2, v1, c4
