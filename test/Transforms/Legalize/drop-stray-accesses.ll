; A pass may make an index a constant past the end. That is no error, and
; targets never see it.
; RUN: shader-opt -passes=shader-drop-stray-accesses %s | FileCheck %s
; RUN: %if target-spirv %{ shader-opt -O2 %s -o %t.spv && %validate-spirv %t.spv %}

; CHECK:      @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
; CHECK-NOT:  @llvm.shader.input.load
; CHECK:      @llvm.shader.output.store.f32(i32 0, i32 1, i32 0, float 0.000000e+00, token none)
; CHECK-NEXT: @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %y, token none)
; CHECK-NEXT: @llvm.shader.emit
define void @main() {
  %data = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 2, i1 false)
  %y = call float @llvm.shader.buffer.load.f32.buffer(target("shader.buffer") %data, i32 0, i32 0, i32 0)
  %x = call float @llvm.shader.input.load.f32.i32(i32 0, i32 0, i32 0, i32 3)
  call void @llvm.shader.output.store.f32(i32 0, i32 1, i32 0, float %x, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %y, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 2, i32 0, float %y, token none)
  call void @llvm.shader.emit.vertex(i32 0)
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare float @llvm.shader.buffer.load.f32.buffer(target("shader.buffer"), i32, i32, i32)
declare float @llvm.shader.input.load.f32.i32(i32, i32, i32, i32)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)
declare void @llvm.shader.emit.vertex(i32)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!shader.resources = !{!3}
!0 = !{!"version", i32 1, !"stage", !"geometry", !"input_primitive", !"triangles", !"output_primitive", !"points", !"output_vertices", i32 1}
!1 = !{!"components", i32 1, !"location", i32 0}
!2 = !{!"components", i32 1, !"rows", i32 2, !"location", i32 0}
!3 = !{!"descriptor", !"uniform_buffer", !"class", !"b", !"register", i32 0, !"is_array", i1 true, !"count", i32 2}
