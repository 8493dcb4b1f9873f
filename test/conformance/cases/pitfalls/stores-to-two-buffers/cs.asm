cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u0, 4
dcl_uav_structured u1, 4
dcl_input vThreadID.x
dcl_temps 1
dcl_thread_group 4, 1, 1
and r0.x, vThreadID.x, l(1)
iadd r0.y, vThreadID.x, l(10)
if_nz r0.x
  store_structured u0.x, vThreadID.x, l(0), r0.y
else
  store_structured u1.x, vThreadID.x, l(0), r0.y
endif
ret
