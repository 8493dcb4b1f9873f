vs_2_0
dcl_position v0
def c3, -3, -3, -3, -3
def c4, -4, -4, -4, -4
def c5, -5, -5, -5, -5
def c7, -7, -7, -7, -7
def c8, -8, -8, -8, -8
mov oPos, v0
mova a0, c0
mov oT0.x, c4[a0.x].x
mov oT0.y, c4[a0.y].x
mov oT0.z, c4[a0.z].x
mov oT0.w, c4[a0.w].x
