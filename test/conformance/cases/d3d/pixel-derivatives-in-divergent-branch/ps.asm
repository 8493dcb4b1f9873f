ps_5_0
dcl_globalFlags refactoringAllowed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_output o0.xyzw
dcl_temps 2
mov o0.xyzw, l(0, 0, 0, 1.0)
lt r0.x, l(1.0), v0.x
discard_nz r0.x
lt r0.x, v0.y, l(1.0)
if_nz r0.x
  mul r1.xy, v0.xyxx, l(0.25, 0.25, 0, 0)
  sample_b o0.x, r1.xyxx, t0.xxxx, s0, l(1.0)
  lod o0.y, r1.xyxx, t0.yyyy, s0
  deriv_rty_fine o0.z, r1.y
endif
ret
