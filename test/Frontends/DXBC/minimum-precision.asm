// REQUIRES: frontend-dxbc, target-spirv
// A result of minimum precision is relaxed, and so is a varying that has it.
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: shader-opt %s --target=spirv -S | FileCheck %s --check-prefix=SPIRV
// SPIRV: OpDecorate %SV_TARGET0 RelaxedPrecision
// RUN: shader-opt %s --feature=+float16 --target=spirv -S | FileCheck %s --check-prefix=HALVES
// HALVES: OpFMul %float
// HALVES: OpFAdd %half
ps_5_0
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
dcl_input_ps linear v0.xy
dcl_output o0.x {min16f}
dcl_temps 1
// CHECK: fmul {{[^!]*$}}
mul r0.x, v0.x, v0.y
// CHECK: fadd {{.*}} !shader.relaxed
add o0.x {min16f}, r0.x {def32 as min16f}, v0.y {def32 as min16f}
ret
