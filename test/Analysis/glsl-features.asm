// REQUIRES: target-glsl, target-spirv, frontend-dxbc
// GLSL keeps saturating conversions and the sample count, which SPIR-V lacks. Its features are known all the same.
// RUN: shader-opt %s --target=glsl -o %t.glsl --reflect=- 2>&1 | FileCheck %s --implicit-check-not=warning --implicit-check-not=float_controls
// RUN: FileCheck %s --check-prefix=SOURCE < %t.glsl
// RUN: not shader-opt %s --target=glsl --feature=-sample_shading 2>&1 | FileCheck %s --check-prefix=LACKING
// CHECK: "sample_shading"
// SOURCE: gl_NumSamples
// LACKING: error: the shader needs what --feature turns off: sample_shading
ps_4_1
dcl_input_ps linear sample v0.x
dcl_output o0.xyz
ftoi o0.x, v0.x
sampleinfo o0.y, rasterizer.x
mul o0.z, v0.x, v0.x
ret
