; RUN: shader-opt -passes=shader-fit-accesses %s | FileCheck %s
; RUN: opt -passes=shader-fit-accesses -S %s | FileCheck %s

define void @main() {
  %constants = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %raw = call target("shader.buffer") @llvm.shader.handle.buffer(i32 1, i32 0, i1 false)

; Two words of one row are one load.
; CHECK:      [[ROW:%.+]] = call <4 x float> @llvm.shader.buffer.load{{.*}} %constants, i32 0, i32 0, i32 16)
; CHECK-NEXT: [[X:%.+]] = extractelement <4 x float> [[ROW]], i32 1
; CHECK-NEXT: [[Y:%.+]] = extractelement <4 x float> [[ROW]], i32 3
  %x = call float @llvm.shader.buffer.load.f32(target("shader.buffer") %constants, i32 0, i32 0, i32 20)
  %y = call float @llvm.shader.buffer.load.f32(target("shader.buffer") %constants, i32 0, i32 0, i32 28)

; Each word of a raw buffer has its own bounds check, so only the used one is read.
; CHECK-NEXT: [[Z:%.+]] = call float @llvm.shader.buffer.load{{.*}} %raw, i32 0, i32 0, i32 8)
  %wide = call <4 x float> @llvm.shader.buffer.load.v4f32(target("shader.buffer") %raw, i32 0, i32 0, i32 0)
  %z = extractelement <4 x float> %wide, i32 2

; Stores that fill a row are one, with the last value of each component.
; CHECK-NEXT: [[HALF:%.+]] = insertelement <2 x float> poison, float [[Y]], i32 0
; CHECK-NEXT: [[BOTH:%.+]] = insertelement <2 x float> [[HALF]], float [[Z]], i32 1
; CHECK-NEXT: output.store{{.*}} [[BOTH]], token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %x, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %y, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 1, float %z, token none)

; A store does not move past the vertex that it belongs to.
; CHECK-NEXT: output.store{{.*}} float [[X]], token none)
; CHECK-NEXT: emit.vertex
; CHECK-NEXT: output.store{{.*}} float [[Y]], token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %x, token none)
  call void @llvm.shader.emit.vertex(i32 0)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 1, float %y, token none)
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare float @llvm.shader.buffer.load.f32(target("shader.buffer"), i32, i32, i32)
declare <4 x float> @llvm.shader.buffer.load.v4f32(target("shader.buffer"), i32, i32, i32)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)
declare void @llvm.shader.emit.vertex(i32)

!shader.interface = !{!0}
!shader.outputs = !{!1}
!shader.resources = !{!2, !3}
!0 = !{!"version", i32 1, !"stage", !"geometry", !"input_primitive", !"points", !"output_primitive", !"points", !"output_vertices", i32 1}
!1 = !{!"components", i32 2, !"location", i32 0}
!2 = !{!"descriptor", !"uniform_buffer"}
!3 = !{!"descriptor", !"storage_buffer"}
