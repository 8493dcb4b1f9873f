; A store to the control point of another invocation does nothing.
;
; RUN: shader-opt -passes=shader-guard-control-points %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-n32"

define void @main() {
; CHECK:      [[ID:%.+]] = call i32 @llvm.shader.input.load
; CHECK-NEXT: [[OWN:%.+]] = icmp eq i32 2, [[ID]]
; CHECK-NEXT: br i1 [[OWN]]
; CHECK:      output.store.f32(i32 0, i32 0, i32 0, float 1.0{{.*}}, i32 [[ID]])
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float 1.0, i32 2)
  ret void
}

declare void @llvm.shader.output.store.f32(i32, i32, i32, float, i32)

!shader.interface = !{!0}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"hull", !"output_vertices", i32 3}
!1 = !{!"components", i32 1, !"location", i32 0}
