vs_3_0
dcl_position v0
dcl_texcoord v1
dcl_2d s0
dcl_position o0
dcl_texcoord o1
dcl_texcoord1 o2
mov o0, v0
mov o1, v1
texldl o2, v1, s0
