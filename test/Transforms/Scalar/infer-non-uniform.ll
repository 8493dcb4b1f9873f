; RUN: shader-opt -passes=shader-infer-non-uniform %s | FileCheck %s -DUNMARKED=false
; RUN: shader-opt -passes='shader-infer-non-uniform<add>' %s | FileCheck %s -DUNMARKED=true

define void @main() {
entry:
  %flat = call i32 @llvm.shader.input.load(i32 0, i32 0, i32 0, token none)
  %data = call target("shader.rwbuffer") @llvm.shader.handle(i32 1, i32 0, i1 false)
  %loaded = call i32 @llvm.shader.buffer.load(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0)
  %first = call i32 @llvm.shader.wave.read.first(i32 %flat)

; All invocations read the same word.
; CHECK: i32 %loaded, i1 false)
  %a = call target("shader.texture") @llvm.shader.handle(i32 0, i32 %loaded, i1 true)
; A draw has many primitives, and many waves.
; CHECK: i32 %flat, i1 true)
; CHECK: i32 %first, i1 true)
  %b = call target("shader.texture") @llvm.shader.handle(i32 0, i32 %flat, i1 true)
  %c = call target("shader.texture") @llvm.shader.handle(i32 0, i32 %first, i1 true)
; The source's word counts, unless the pass is told to add.
; CHECK: i32 %flat, i1 [[UNMARKED]])
; CHECK: i32 %loaded, i1 false)
  %d = call target("shader.texture") @llvm.shader.handle(i32 0, i32 %flat, i1 false)
  %e = call target("shader.texture") @llvm.shader.handle(i32 0, i32 %loaded, i1 false)
  br label %loop

loop:
  %latest = call i32 @llvm.shader.buffer.load(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0)
  %done = icmp ugt i32 %latest, %flat
  br i1 %done, label %exit, label %loop

; Each invocation keeps the word of the iteration in which it left.
; CHECK: i32 %latest, i1 true)
exit:
  %f = call target("shader.texture") @llvm.shader.handle(i32 0, i32 %latest, i1 true)
  ret void
}

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2, !3}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0, !"type", !"u32", !"interpolation", !"flat"}
!2 = !{!"descriptor", !"sampled_image", !"is_array", i1 true, !"count", i32 8}
!3 = !{!"descriptor", !"storage_buffer", !"writable", i1 true}
