vs_1_1
def c0, 4999, 0, 0, 0
dcl_position v0
mov oPos, v0
mov a0.x, c0.x
mov oT0, c1[a0.x]
