cs_5_0
dcl_uav_raw u0
dcl_input vThreadIDInGroupFlattened
dcl_temps 1
dcl_tgsm_raw g0, 44
dcl_thread_group 4, 1, 1
ishl r0.x, vThreadIDInGroupFlattened, l(2)
loop
  uge r0.y, r0.x, l(44)
  breakc_nz r0.y
  imm_atomic_exch r0.y, g0, r0.x, l(1)
  atomic_or u0, l(0), r0.y
  atomic_iadd u0, l(4), l(1)
  iadd r0.x, r0.x, l(16)
endloop
ret
