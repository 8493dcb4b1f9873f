; Only x and y are in pixels.
;
; RUN: shader-opt -passes='shader-resolution-scale<resolution-scale=2>' %s | FileCheck %s
; CHECK-COUNT-2: fdiv contract float {{%.+}}, 2.000000e+00
; CHECK-NOT: fdiv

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
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"builtin", !"frag_coord"}
!2 = !{!"location", i32 0}
