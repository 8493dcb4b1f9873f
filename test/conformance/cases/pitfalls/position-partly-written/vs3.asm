vs_3_0
dcl_position v0
dcl_position o0.xy
mov o0.xy, v0
