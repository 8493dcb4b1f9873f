; RUN: shader-opt -passes=shader-flatten-hull-phases %s | FileCheck %s
; RUN: sed '/^  %v = /s/output.load/input.load/' %s | shader-opt -passes=shader-flatten-hull-phases - \
; RUN:   | FileCheck %s --check-prefix=INPUTS
; RUN: sed 's/"128"/"129"/' %s | not shader-opt -passes=shader-flatten-hull-phases - 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LIMIT

; The first invocation runs the phases in order, once all control points are done.
; CHECK-LABEL: define void @main()
; CHECK-NEXT:  call void @llvm.shader.barrier(
; CHECK-NEXT:  [[ID:%.+]] = call i32 @llvm.shader.input.load.i32(
; CHECK-NEXT:  [[FIRST:%.+]] = icmp eq i32 [[ID]], 0
; CHECK-NEXT:  br i1 [[FIRST]]

; Few instances are unrolled.
; CHECK:       @llvm.shader.output.store.f32(i32 1, i32 0, i32 0, float 1.0
; CHECK-NEXT:  @llvm.shader.output.store.f32(i32 1, i32 1, i32 0, float 1.0

; Many are a loop.
; CHECK:       [[N:%.+]] = phi i32 [ 0, %{{.+}} ], [ [[NEXT:%.+]], %{{.+}} ]
; CHECK:       @llvm.shader.output.load.f32.vertex(
; CHECK:       [[NEXT]] = add i32 [[N]], 1
; CHECK-NEXT:  icmp ult i32 [[NEXT]], 128
; CHECK-NOT:   define

; Phases that read only inputs need not wait.
; INPUTS-NOT:  barrier
; INPUTS:      icmp eq
; INPUTS-NOT:  barrier

; LIMIT: error: the hull phase 'join' must have at most 128 instances

define void @main() {
  ret void
}

define internal void @fork(i32 %id) "shader-patch-phase"="2" {
  call void @llvm.shader.output.store.f32(i32 1, i32 %id, i32 0, float 1.0, token none)
  ret void
}

define internal void @join(i32 %id) "shader-patch-phase"="128" {
  %point = and i32 %id, 1
  %v = call float @llvm.shader.output.load.f32.vertex(i32 0, i32 0, i32 0, i32 %point)
  call void @llvm.shader.output.store.f32(i32 1, i32 2, i32 0, float %v, token none)
  ret void
}

declare float @llvm.shader.input.load.f32.vertex(i32, i32, i32, i32)
declare float @llvm.shader.output.load.f32.vertex(i32, i32, i32, i32)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"hull", !"input_vertices", i32 3, !"output_vertices", i32 3}
!1 = !{!"components", i32 1, !"location", i32 0}
!2 = !{!"builtin", !"tess_level_outer"}
