; RUN: shader-opt -passes=shader-declare-sample-rate %s | FileCheck %s
; RUN: shader-opt --target=glsl %s | FileCheck %s --check-prefix=GLSL
; RUN: sed 's/, !"sampling", !"sample"}/}/' %s \
; RUN:   | shader-opt -passes=shader-declare-sample-rate - | not grep sample_position

; CHECK: [[CORNER:%.+]] = call {{.*}} @llvm.floor
; CHECK: [[WITHIN:%.+]] = call float @llvm.shader.input.load.f32(i32 1, i32 0, i32 1,
; CHECK: fadd {{.*}} [[CORNER]], [[WITHIN]]
; CHECK: !"builtin", !"sample_position"
; GLSL:  gl_SamplePosition
define void @main() {
  %y = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %y, token none)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"builtin", !"frag_coord", !"sampling", !"sample"}
!2 = !{!"location", i32 0}
