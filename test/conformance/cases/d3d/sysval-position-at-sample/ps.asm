ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear noperspective sample v0.xy, position
dcl_output o0.xy
mov o0.xy, v0.xyxx
ret
