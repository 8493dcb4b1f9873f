vs_3_0
dcl_position v0
dcl_position o0
dcl_normal1 o1
dcl_normal5 o2
dcl_normal9 o3
mov o0, v0
mov o1, c0
mov o2, c1
mov o3, c2
