// Shader model 5.1 counts an index from the start of the space; a handle counts
// from the start of the range.
//
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: shader-opt -O2 %s | FileCheck %s --check-prefix=OPTIMIZED
ps_5_1
dcl_constantbuffer CB0[2:5][1], immediateIndexed, space=1
dcl_resource_buffer (float,float,float,float) T0[4:*], space=7
dcl_input_ps constant v0.x
dcl_output o0.x
// CHECK: call {{.*}} @llvm.shader.handle.buffer(i32 0, i32 1, i1 false)
mov r0.x, CB0[3][0].x
// CHECK: call {{.*}} @llvm.shader.handle.texture(i32 1, i32 %{{.+}}, i1 true)
// OPTIMIZED: call {{.*}} @llvm.shader.handle.texture(i32 1, i32 %{{.+}}, i1 true)
ld o0.x, r0.x, T0[v0.x + 4].x { nonuniform }
ret
// CHECK: !"register", i32 2, !"space", i32 1, !"is_array", i1 true, !"count", i32 4
// CHECK: !"register", i32 4, !"space", i32 7, !"is_array", i1 true, !"count", i32 0
