ps_3_0
dcl_normal9 v0
mov oC0, v0
