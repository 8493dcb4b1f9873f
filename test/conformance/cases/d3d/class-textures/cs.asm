cs_5_0
dcl_globalFlags refactoringAllowed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_raw t1
dcl_resource_texture2d (float,float,float,float) t2
dcl_uav_raw u0
dcl_function_body fb0
dcl_function_table ft0 = {fb0}
dcl_interface fp0[1][1] = {ft0}
dcl_temps 1
dcl_thread_group 1, 1, 1
fcall fp0[0][0]
store_raw u0.x, l(0), r0.x
ret
label fb0
mov r0.zw, this[0].zzzw
sample_l_indexable(texture2d)(float,float,float,float) r0.x, l(1.25, 0.5, 0, 0), t[r0.z + 0].xyzw, s[r0.w + 0], l(0)
ret
