// Multiplies a texture by the light.
ps_3_0
def c0, 0, 0, 0, 1
dcl_texcoord v0.xy
dcl_color v1
dcl_2d s0
texld r0, v0, s0
mul oC0.xyz, r0, v1
mov oC0.w, c0.w
