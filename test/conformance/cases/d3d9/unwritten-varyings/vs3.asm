vs_3_0
def c0, 5, 5, 7, 7
dcl_position v0
dcl_position o0
dcl_color o1.xy
dcl_texcoord o1.zw
mov o0, v0
mov o1, c0
