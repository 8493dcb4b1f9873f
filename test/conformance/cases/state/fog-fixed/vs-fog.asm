vs_2_0
dcl_position v0
dcl_texcoord v1
def c0, 0.625, 0, 0, 0
mov oPos, v0
mov oT0, v1
mov oFog, c0.x
