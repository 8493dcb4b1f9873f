ps_2_0
def c0, 2, 2, 2, 2
dcl v1
dcl t7
add r0, v1, c0
add r0, r0, t7
mov oC0, r0
