cs_5_0
dcl_uav_raw u0
dcl_uav_raw u1
dcl_input vThreadIDInGroupFlattened
dcl_temps 1
dcl_thread_group 64, 1, 1
ishl r0.x, vThreadIDInGroupFlattened, l(2)
store_raw u1.x, r0.x, vThreadIDInGroupFlattened
// A barrier is missing here,
xor r0.y, r0.x, l(252)
ld_raw r0.z, r0.y, u1.xxxx
// here,
ishl r0.z, r0.z, l(1)
store_raw u1.x, r0.x, r0.z
// and before this branch.
ult r0.w, vThreadIDInGroupFlattened, l(4)
if_nz r0.w
  ld_raw r0.w, r0.y, u1.xxxx
  iadd r0.z, r0.z, r0.w
  iadd r0.z, r0.z, vThreadIDInGroupFlattened
  store_raw u0.x, r0.x, r0.z
endif
ret
