cs_5_0
dcl_uav_typed_texture2d (uint,uint,uint,uint) u0
dcl_uav_raw u1
dcl_uav_raw u7
dcl_temps 2
dcl_thread_group 1, 1, 1
imm_atomic_cmp_exch r1.x, u7, l(0x50000218), l(1), l(0)
imm_atomic_cmp_exch r1.y, u7, l(0x51000218), l(0), l(3)
store_uav_typed u0.xyzw, r1.xxxx, r1.yyyy
imm_atomic_cmp_exch r1.y, u7, l(0x52000218), l(2), r1.y
ld_uav_typed r1.zw, l(0, 0, 0, 0), u0.xyxy
store_raw u1.xyzw, l(0), r1.xyzw
store_uav_typed u0.xyzw, l(0, 0, 0, 0), l(7, 8, 7, 8)
ret
