ps_4_1
dcl_output o0.xyzw
sampleinfo o0.xw, rasterizer.xxxx
samplepos o0.yz, rasterizer.xxyx, l(1)
ret
