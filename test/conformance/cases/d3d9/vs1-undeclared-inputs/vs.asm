vs.1.1
mov oPos, v0
mov oT0, v7
rcp oT0.x, v7
