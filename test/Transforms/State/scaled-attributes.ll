; The input becomes an integer of the format's sign.
;
; RUN: shader-opt -passes='shader-scaled-attributes<attribute-format3=sscaled>' %s | FileCheck %s
; CHECK: [[N:%.+]] = call <4 x i32> @llvm.shader.input.load
; CHECK: sitofp <4 x i32> [[N]] to <4 x float>
; CHECK: !"type", !"i32", !"location", i32 3

define void @main() {
  %in = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %in, token none)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"location", i32 3}
!2 = !{!"builtin", !"position"}
