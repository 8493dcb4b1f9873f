cs_5_0
dcl_globalFlags refactoringAllowed
dcl_immediateConstantBuffer { {11, 0, 0, 0}, {12, 0, 0, 0} }
dcl_constantbuffer cb0[2], dynamicIndexed
dcl_constantbuffer cb1[1], immediateIndexed
dcl_uav_structured u0, 12
dcl_input vThreadID.x
dcl_temps 1
dcl_thread_group 4, 1, 1
mov r0.w, vThreadID.x
mov r0.x, cb0[r0.w + 0].y
mov r0.y, cb1[2].x
mov r0.z, icb[r0.w + 0].x
store_structured u0.xyz, vThreadID.x, l(0), r0.xyzx
ret
