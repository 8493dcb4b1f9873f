ps_3_0
def c0, 0.25, 1, 0, 0
dcl vPos.xy
mov oC0.xyz, c0.y
mad oC0.w, vPos.x, c0.x, c0.x
