cs_5_0
dcl_resource_raw t0
dcl_uav_raw u0
dcl_uav_structured_opc u7, 256
dcl_input vThreadIDInGroupFlattened
dcl_temps 4
dcl_thread_group 4, 1, 1
ishl r0.y, vThreadIDInGroupFlattened, l(2)
ld_raw r0.x, r0.y, t0.xxxx
ult r0.z, l(4), r0.x
// NvShfl(x, 1, 2)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.x
store_structured u7.xy, r0.w, l(80), l(1, 0x1e1f, 0, 0)
store_structured u7.x, r0.w, l(0), l(1)
imm_atomic_alloc r1.x, u7
// NvShflUp(x, 1)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.x
store_structured u7.xy, r0.w, l(80), l(1, 0, 0, 0)
store_structured u7.x, r0.w, l(0), l(2)
imm_atomic_alloc r1.y, u7
// NvShflDown(x, 1, 4)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.x
store_structured u7.xy, r0.w, l(80), l(1, 0x1c1f, 0, 0)
store_structured u7.x, r0.w, l(0), l(3)
imm_atomic_alloc r1.z, u7
// NvShflXor(x, 3)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.x
store_structured u7.xy, r0.w, l(80), l(3, 0x1f, 0, 0)
store_structured u7.x, r0.w, l(0), l(4)
imm_atomic_alloc r1.w, u7
// NvAll(x > 4)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.z
store_structured u7.x, r0.w, l(0), l(5)
imm_atomic_alloc r2.x, u7
// NvAny(x > 4)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.z
store_structured u7.x, r0.w, l(0), l(6)
imm_atomic_alloc r2.y, u7
// NvBallot(x > 4)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.z
store_structured u7.x, r0.w, l(0), l(7)
imm_atomic_alloc r2.z, u7
// NvGetLaneId()
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(0), l(8)
imm_atomic_alloc r2.w, u7
// NvWaveMatch(x)
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), r0.x
store_structured u7.x, r0.w, l(92), l(1)
store_structured u7.x, r0.w, l(0), l(21)
imm_atomic_alloc r3.x, u7
// The mask of the lanes below
imm_atomic_alloc r0.w, u7
store_structured u7.x, r0.w, l(76), l(4)
store_structured u7.x, r0.w, l(0), l(19)
imm_atomic_alloc r3.y, u7
imul null, r0.y, vThreadIDInGroupFlattened, l(40)
store_raw u0.xyzw, r0.y, r1.xyzw
iadd r0.y, r0.y, l(16)
store_raw u0.xyzw, r0.y, r2.xyzw
iadd r0.y, r0.y, l(16)
store_raw u0.xy, r0.y, r3.xyxx
ret
