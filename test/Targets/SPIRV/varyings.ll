; RUN: shader-opt %s -o %t.spv && %validate-spirv %t.spv
; RUN: shader-opt --target=spirv -S %s | FileCheck %s --implicit-check-not=%unused

; An unread input is left out, unless it makes the shader run for each sample.
; An integer is flat, and keeps its sign.
; CHECK-DAG: OpExecutionMode %main DepthReplacing
; CHECK-DAG: OpExecutionMode %main DepthGreater
; CHECK-DAG: OpDecorate %shaded Sample
; CHECK-DAG: OpDecorate %number Flat
; CHECK-DAG: OpDecorate %number Component 2
; CHECK:     %number = OpVariable %_ptr_Input_int Input
define void @main() {
  %n = call i32 @llvm.shader.input.load.i32(i32 2, i32 0, i32 0, token none)
  %depth = sitofp i32 %n to float
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %depth, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2, !3}
!shader.outputs = !{!4}
!0 = !{!"version", i32 1, !"stage", !"pixel", !"depth", !"greater"}
!1 = !{!"name", !"unused", !"location", i32 0}
!2 = !{!"name", !"shaded", !"location", i32 1, !"sampling", !"sample"}
!3 = !{!"name", !"number", !"type", !"i32", !"components", i32 1, !"location", i32 2, !"component", i32 2}
!4 = !{!"builtin", !"frag_depth"}
