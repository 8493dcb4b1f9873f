cs_5_0
dcl_uav_raw u0
dcl_uav_raw u1
dcl_uav_raw u7
dcl_temps 2
dcl_thread_group 1, 1, 1
// Adds (3, 1) at byte 8.
imm_atomic_cmp_exch r1.x, u7, l(0x50000618), l(8), l(0)
imm_atomic_cmp_exch r1.y, u7, l(0x51000618), l(0), l(3)
store_raw u0.x, r1.x, r1.y
imm_atomic_cmp_exch r1.y, u7, l(0x52000618), l(1), r1.y
// Replaces (5, 6) with (8, 9) at byte 16.
imm_atomic_cmp_exch r1.z, u7, l(0x50000818), l(16), l(0)
imm_atomic_cmp_exch r1.w, u7, l(0x51000818), l(0), l(8)
store_raw u0.x, r1.z, r1.w
imm_atomic_cmp_exch r1.w, u7, l(0x52000818), l(9), l(5)
imm_atomic_cmp_exch r1.w, u7, l(0x53000818), l(6), r1.w
store_raw u1.xyzw, l(0), r1.xyzw
ret
