// interface Op { uint apply(uint x); };
// class Scale : Op { uint factor; };         x * factor
// class Shift : Op { uint unused, amount; }; x + amount
// Op first; Op rest[2];
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[2], immediateIndexed
dcl_constantbuffer cb3[1], immediateIndexed
dcl_uav_raw u0
dcl_function_body fb0
dcl_function_body fb1
dcl_function_body fb2
dcl_function_body fb3
dcl_function_table ft0 = {fb0}
dcl_function_table ft1 = {fb1}
dcl_function_table ft2 = {fb2}
dcl_function_table ft3 = {fb3}
dcl_interface fp0[1][1] = {ft0, ft1}
dcl_interface_dynamicindexed fp1[2][1] = {ft2, ft3}
dcl_input vThreadGroupID.x
dcl_temps 3
dcl_thread_group 1, 1, 1
mov r0.x, l(10)
fcall fp0[0][0]
mov r0.y, l(10)
mov r2.x, vThreadGroupID.x
fcall fp1[r2.x + 0][0]
ishl r2.x, r2.x, l(3)
store_raw u0.xy, r2.x, r0.xyxx
ret
label fb0
mov r1.xy, this[0].xyxx
imul null, r0.x, r0.x, cb[r1.x + 0][r1.y + 0].x
ret
label fb1
mov r1.xy, this[0].xyxx
iadd r0.x, r0.x, cb[r1.x + 0][r1.y + 0].y
ret
label fb2
mov r1.xy, this[r2.x + 1].xyxx
imul null, r0.y, r0.y, cb[r1.x + 0][r1.y + 0].x
ret
label fb3
mov r1.xy, this[r2.x + 1].xyxx
iadd r0.y, r0.y, cb[r1.x + 0][r1.y + 0].y
ret
