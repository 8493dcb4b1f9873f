ps_4_0
dcl_input_ps_siv linear noperspective v0.xyzw, position
dcl_input_ps linear v1.x
dcl_output o0.xy
mov o0.x, v1.x
mov o0.y, v0.z
ret
