ps_4_1
dcl_output o0.xyzw
sampleinfo o0.xyzw, rasterizer.xxxx
ret
