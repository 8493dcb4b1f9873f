// REQUIRES: frontend-dxbc
// RUN: shader-opt %s -o %t.glsl && glslang --quiet -S frag %t.glsl
// RUN: FileCheck %s --implicit-check-not=discard --implicit-check-not=#extension < %t.glsl
// RUN: shader-opt %s --target=glsl --env=vulkan1.3 | FileCheck %s --check-prefix=VULKAN
//
// OpenGL's `discard` ends the invocation, so it waits for the derivative.
// CHECK: dFdxFine(
// CHECK: discard;
// VULKAN: #extension GL_EXT_demote_to_helper_invocation : require
// VULKAN: demote;
// VULKAN: dFdxFine(
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v0.xy
dcl_output o0.x
dcl_temps 1
lt r0.x, v0.x, l(0.0)
discard_nz r0.x
deriv_rtx_fine o0.x, v0.y
ret
