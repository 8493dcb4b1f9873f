ps_4_1
dcl_input_ps_siv linear v0.x, position
dcl_input_ps_sgv constant v2.x, sampleIndex
dcl_output o0.x
dcl_temps 1
utof r0.x, v2.x
add o0.x, r0.x, v0.x
ret
