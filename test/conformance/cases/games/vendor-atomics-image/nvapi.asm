cs_5_0
dcl_uav_typed_texture2d (uint,uint,uint,uint) u0
dcl_uav_raw u1
dcl_uav_structured_opc u7, 256
dcl_temps 2
dcl_thread_group 1, 1, 1
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(140), l(1)
store_uav_typed u0.xyzw, r0.wwww, l(0, 0, 0, 0)
imm_atomic_alloc r0.w, u7
store_structured u7.xy, r0.w, l(76), l(1, 0, 0, 0)
store_structured u7.xy, r0.w, l(92), l(3, 2, 0, 0)
store_structured u7.x, r0.w, l(108), l(6)
store_structured u7.x, r0.w, l(0), l(20)
ld_structured r1.xy, r0.w, l(124), u7.xyxy
ld_uav_typed r1.zw, l(0, 0, 0, 0), u0.xyxy
store_raw u1.xyzw, l(0), r1.xyzw
store_uav_typed u0.xyzw, l(0, 0, 0, 0), l(7, 8, 7, 8)
ret
