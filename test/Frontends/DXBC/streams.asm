// Streams share registers, and `emit` says whose they are.
//
// RUN: shader-opt -O0 %s | FileCheck %s
//
// output: m0:A 0 x 0 NONE float
// output: m1:B 0 x 0 NONE uint
gs_5_0
dcl_inputprimitive point
dcl_gsinstances 2
dcl_stream m0
dcl_outputtopology pointlist
dcl_output o0.x
dcl_stream m1
dcl_outputtopology pointlist
dcl_output o0.x
dcl_maxout 2
mov o0.x, l(1.0)
// CHECK:      @llvm.shader.output.store.i32(i32 1, i32 0, i32 0, i32 1065353216,
// CHECK-NEXT: @llvm.shader.emit.vertex(i32 1)
emit_stream m1
// CHECK-NEXT: @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float 1.0
// CHECK-NEXT: @llvm.shader.emit.vertex(i32 0)
// CHECK-NEXT: @llvm.shader.end.primitive(i32 0)
// CHECK-NEXT: ret void
emit_then_cut_stream m0
ret
// CHECK: !"invocations", i32 2
// CHECK: !"semantic", !"B", {{.*}}!"stream", i32 1
