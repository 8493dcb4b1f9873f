; Target 1 becomes the second source of target 0, and no third can be written.
;
; RUN: shader-opt -passes='shader-dual-source<dual-source=on>' %s | FileCheck %s
; RUN: sed 's/!"location", i32 1/!"location", i32 2/' %s | not shader-opt -passes='shader-dual-source<dual-source=on>' - 2>&1 | FileCheck %s --check-prefix=THIRD

; CHECK: !{!"location", i32 0}
; CHECK: !{!"location", i32 0, !"blend_index", i32 1}

; THIRD: error: dual-source blending needs targets 0 and 1 as separate outputs, and allows no others

define void @main() {
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> zeroinitializer, token none)
  call void @llvm.shader.output.store.v4f32(i32 1, i32 0, i32 0, <4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, token none)
  ret void
}

declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.outputs = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!2 = !{!"location", i32 1}
