; RUN: shader-opt %s --env=vulkan1.3 -o %t.comp && %compile-glsl %t.comp -o %t.spv
; RUN: FileCheck %s < %t.comp
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; OpenGL has neither.
; RUN: shader-opt %s -o %t.comp && glslang --quiet %t.comp
; RUN: not grep -E '\[\[|Printf|#extension' %t.comp

; CHECK-DAG: #extension GL_EXT_debug_printf : require
; CHECK-DAG: #extension GL_EXT_control_flow_attributes : require
; CHECK:     {{\[\[}}dont_unroll]]
; CHECK:     {{\[\[}}dont_flatten]] if
; CHECK:     debugPrintfEXT("\042%d\042, %u\n", {{.*}}int(
; SPIRV:     OpString "\"%d\", %u
; SPIRV:     OpLoopMerge {{.*}} DontUnroll
; SPIRV:     OpSelectionMerge {{.*}} DontFlatten
define void @main() {
entry:
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %same = icmp eq i32 %i, %id
  br i1 %same, label %print, label %latch, !hlsl.controlflow.hint !{!"hlsl.controlflow.hint", i32 1}
print:
  call void (i32, ...) @llvm.shader.printf(i32 0, i32 %id, i32 %id)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %exit, !llvm.loop !3
exit:
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare void @llvm.shader.printf(i32, ...)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.formats = !{!2}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"builtin", !"global_invocation_id"}
!2 = !{!"\22%d\22, %u\0A"}
!3 = distinct !{!3, !{!"llvm.loop.unroll.disable"}}
