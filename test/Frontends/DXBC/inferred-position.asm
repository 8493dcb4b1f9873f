// Without a signature, a part of the position is still that part.
//
// RUN: shader-opt -O0 %s | FileCheck %s
//
// CHECK: [[POSITION:%.+]] = call <4 x float> @llvm.shader.input.load
// CHECK: extractelement <4 x float> [[POSITION]], {{i32|i64}} 2
ps_5_0
dcl_input_ps_siv linear noperspective v0.z, position
dcl_output o0.x
mov o0.x, v0.z
ret
