vs_4_0
dcl_input v0.xy
dcl_output_siv o0.xyzw, position
dcl_output o1.x
add o0.xy, v0.xyxx, v0.xyxx
mov o0.zw, l(0, 0, 1.25, 2.0)
mov o1.x, v0.y
ret
