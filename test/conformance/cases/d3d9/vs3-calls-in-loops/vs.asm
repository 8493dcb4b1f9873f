vs_3_0
dcl_position v0
dcl_position o0
dcl_texcoord o1
defi i0, 3, 1, 1, 0
defi i1, 2, 4, -2, 0
defi i2, 2, 0, 0, 0
mov o0, v0
mov r0, c0.x
loop aL, i0
loop aL, i1
add r0.x, r0.x, c[aL].x
endloop
rep i2
call l0
endrep
endloop
rep i3
add r0.w, r0.w, c1.x
endrep
mov o1, r0
ret
label l0
add r0.y, r0.y, c[aL].x
if_gt r0.y, c4.x
ret
endif
call l1
ret
label l1
add r0.z, r0.z, c[aL].y
ret
