cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u0, 12
dcl_input vThreadID.x
dcl_temps 2
dcl_indexableTemp x0[4], 1
dcl_thread_group 4, 1, 1
mov r0.xyzw, l(0, 0, 0, 0)
call l0
// The second result's index is read before the first result replaces it.
mov r1.x, vThreadID.x
udiv r1.x, x0[r1.x + 0].x, l(17), l(5)
mov r1.y, vThreadID.x
mov r0.z, x0[r1.y + 0].x
store_structured u0.xyz, vThreadID.x, l(0), r0.xyzx
ret
label l0
loop
  iadd r0.x, r0.x, l(1)
  iadd r0.w, r0.x, vThreadID.x
  switch r0.w
    case l(1)
    // Nothing but a move stands between these labels.
    mov r0.y, l(100)
    case l(2)
    iadd r0.y, r0.y, l(1)
    continue
    case l(3)
    default
    iadd r0.y, r0.y, l(10)
    break
    case l(4)
    ret
  endswitch
  iadd r0.y, r0.y, l(1000)
endloop
ret
