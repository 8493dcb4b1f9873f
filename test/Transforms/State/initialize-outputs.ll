; Only the components that no store covers get their initial values.
;
; RUN: shader-opt -passes=shader-initialize-outputs %s | FileCheck %s
; CHECK:      output.store.f32(i32 0, i32 0, i32 0, float 0.0
; CHECK-NEXT: output.store.f32(i32 0, i32 0, i32 3, float 1.0
; CHECK-NEXT: output.store.v2f32(

define void @main() {
  call void @llvm.shader.output.store.v2f32(i32 0, i32 0, i32 1, <2 x float> splat (float 5.0), token none)
  ret void
}

declare void @llvm.shader.output.store.v2f32(i32, i32, i32, <2 x float>, token)

!shader.interface = !{!0}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"location", i32 0}
