ps_3_0
dcl_color v0
dcl_normal3 v1
add oC0, v0, v1
