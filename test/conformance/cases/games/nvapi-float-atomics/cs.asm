cs_5_0
dcl_uav_raw u0
dcl_uav_structured_opc u7, 256
dcl_temps 1
dcl_thread_group 1, 1, 1
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(140), l(1)
store_raw u0.x, r0.w, l(0)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), l(4)
store_structured u7.x, r0.w, l(92), l(0.5)
store_structured u7.x, r0.w, l(108), l(3)
store_structured u7.x, r0.w, l(0), l(13)
ret
