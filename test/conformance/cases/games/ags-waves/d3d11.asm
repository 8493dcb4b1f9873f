cs_5_0
dcl_resource_raw t0
dcl_uav_raw u0
dcl_uav_raw u7
dcl_input vThreadIDInGroupFlattened
dcl_temps 5
dcl_thread_group 4, 1, 1
ishl r0.y, vThreadIDInGroupFlattened, l(2)
ld_raw r0.x, r0.y, t0.xxxx
// Readfirstlane, Readlane 2, LaneId, and Swizzle with SwapX1
imm_atomic_cmp_exch r1.x, u7, l(0x50000001), r0.x, l(0)
imm_atomic_cmp_exch r1.y, u7, l(0x50000202), r0.x, l(0)
imm_atomic_cmp_exch r1.z, u7, l(0x50000003), l(0), l(0)
imm_atomic_cmp_exch r1.w, u7, l(0x50041f04), r0.x, l(0)
// Ballot of the values above 4, and MBCnt of that
ult r0.z, l(4), r0.x
imm_atomic_cmp_exch r2.x, u7, l(0x50000005), r0.z, l(0)
imm_atomic_cmp_exch r2.y, u7, l(0x51000005), r0.z, l(0)
imm_atomic_cmp_exch r2.z, u7, l(0x50000006), r2.x, r2.y
// WaveReduce with MaxU; inclusive and exclusive WaveScan with AddU
imm_atomic_cmp_exch r2.w, u7, l(0x50000c12), r0.x, l(0)
imm_atomic_cmp_exch r3.x, u7, l(0x50010313), r0.x, l(0)
imm_atomic_cmp_exch r3.y, u7, l(0x50020313), r0.x, l(0)
// Min3U and Med3U with 4 and 6
imm_atomic_cmp_exch r0.w, u7, l(0x50000008), r0.x, l(4)
imm_atomic_cmp_exch r3.z, u7, l(0x51000008), l(6), r0.w
imm_atomic_cmp_exch r0.w, u7, l(0x5000000a), r0.x, l(4)
imm_atomic_cmp_exch r3.w, u7, l(0x5100000a), l(6), r0.w
// Max3F with -1 and 6, WaveReduce with AddF, and a Swizzle that reverses a quad
utof r0.z, r0.x
imm_atomic_cmp_exch r0.w, u7, l(0x5000000d), r0.z, l(-1.0)
imm_atomic_cmp_exch r4.x, u7, l(0x5100000d), l(6.0), r0.w
imm_atomic_cmp_exch r4.y, u7, l(0x50000112), r0.z, l(0)
imm_atomic_cmp_exch r4.z, u7, l(0x50801b04), r0.x, l(0)
ishl r0.y, vThreadIDInGroupFlattened, l(6)
store_raw u0.xyzw, r0.y, r1.xyzw
iadd r0.y, r0.y, l(16)
store_raw u0.xyzw, r0.y, r2.xyzw
iadd r0.y, r0.y, l(16)
store_raw u0.xyzw, r0.y, r3.xyzw
iadd r0.y, r0.y, l(16)
store_raw u0.xyz, r0.y, r4.xyzw
ret
