vs_4_0
dcl_input v0.xy
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_temps 1
dcl_indexrange o0.xyzw 2
lt r0.x, l(100.0), v0.x
and r0.x, r0.x, l(1)
mov o[r0.x + 0].xy, v0.xyxx
ret
