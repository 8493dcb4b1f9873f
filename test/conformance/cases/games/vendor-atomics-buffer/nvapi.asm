cs_5_0
dcl_uav_raw u0
dcl_uav_raw u1
dcl_uav_structured_opc u7, 256
dcl_temps 2
dcl_thread_group 1, 1, 1
// Adds (3, 1) at byte 8.
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(140), l(1)
store_raw u0.x, r0.w, l(0)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), l(8)
store_structured u7.xy, r0.w, l(92), l(3, 1, 0, 0)
store_structured u7.x, r0.w, l(108), l(3)
store_structured u7.x, r0.w, l(0), l(20)
ld_structured r1.xy, r0.w, l(124), u7.xyxy
// Replaces (5, 6) with (8, 9) at byte 16.
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(140), l(1)
store_raw u0.x, r0.w, l(0)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), l(16)
store_structured u7.xyzw, r0.w, l(92), l(5, 6, 8, 9)
store_structured u7.x, r0.w, l(108), l(9)
store_structured u7.x, r0.w, l(0), l(20)
ld_structured r1.zw, r0.w, l(124), u7.xyxy
store_raw u1.xyzw, l(0), r1.xyzw
ret
