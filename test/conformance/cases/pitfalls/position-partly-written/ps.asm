ps_4_0
dcl_input_ps_siv linear noperspective v0.xyzw, position
dcl_output o0.xyzw
mov o0.xyzw, v0.xyzw
ret
