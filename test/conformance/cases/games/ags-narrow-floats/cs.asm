cs_5_1
dcl_resource_raw T0[0:0], space=0
dcl_uav_raw U0[0:0], space=0
dcl_uav_raw U1[0:0], space=2147420894
dcl_input vThreadID.x
dcl_temps 3
dcl_thread_group 1, 1, 1
ishl r0.y, vThreadID.x, l(2)
ld_raw r0.x, r0.y, T0[0].xxxx
// To a half: the nearest, down and up
imm_atomic_cmp_exch r1.x, U1[0], l(0x5000011c), r0.x, l(0)
imm_atomic_cmp_exch r1.y, U1[0], l(0x5000021c), r0.x, l(0)
imm_atomic_cmp_exch r1.z, U1[0], l(0x5000031c), r0.x, l(0)
// To E4M3, with saturation too, and to E5M2
imm_atomic_cmp_exch r1.w, U1[0], l(0x50000236), r0.x, l(0)
imm_atomic_cmp_exch r2.x, U1[0], l(0x50010236), r0.x, l(0)
imm_atomic_cmp_exch r2.y, U1[0], l(0x50000336), r0.x, l(0)
// The last two back again
imm_atomic_cmp_exch r2.z, U1[0], l(0x50000036), r2.x, l(0)
imm_atomic_cmp_exch r2.w, U1[0], l(0x50000136), r2.y, l(0)
ishl r0.y, vThreadID.x, l(5)
store_raw U0[0].xyzw, r0.y, r1.xyzw
iadd r0.y, r0.y, l(16)
store_raw U0[0].xyzw, r0.y, r2.xyzw
ret
