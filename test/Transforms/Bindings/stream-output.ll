; RUN: opt -passes='shader-stream-output<0:color;0:skip=4;0:SV_Position.zw;2:COLOR0.y;2:stride=16;1:TEXCOORD3>,shader-verify' \
; RUN:   -S %s | FileCheck %s

; DEFINE: %{says} = 2>&1 | FileCheck %s --check-prefix=ERROR
; RUN: not shader-opt %s --xfb=0:NORMAL %{says} -DWHY="no output is named 'NORMAL'"
; RUN: not shader-opt %s --xfb=0:TEXCOORD2.z %{says} -DWHY="'TEXCOORD2' has only 2 components"
; RUN: not shader-opt %s --xfb=0:COLOR,TEXCOORD2 %{says} -DWHY="'TEXCOORD2' belongs to another stream than the buffer's other outputs"
; RUN: not shader-opt %s --xfb=0:COLOR,stride=8 %{says} -DWHY="a stride of 8 bytes does not fit a vertex of 16 bytes: it must be at least that"
; RUN: not shader-opt %s --xfb=0:COLOR.xz %{says} -DWHY="'COLOR.xz' is not <name>"
; RUN: not shader-opt %s --xfb=4:COLOR %{says} -DWHY="'4:COLOR' does not start with a buffer"
; ERROR: error: {{.*}}: [[WHY]]

; Each copy is made before each vertex of its own stream.
; CHECK:      [[ZW:%.+]] = call <2 x float> @llvm.shader.output.load.v2f32(i32 0, i32 0, i32 2,
; CHECK-NEXT: output.store.v2f32(i32 3, i32 0, i32 0, <2 x float> [[ZW]],
; CHECK-NEXT: [[Y:%.+]] = call float @llvm.shader.output.load.f32(i32 1, i32 0, i32 1,
; CHECK-NEXT: output.store.f32(i32 5, i32 0, i32 0, float [[Y]],
; CHECK-NEXT: emit.vertex(i32 0)
; CHECK:      [[ROW:%.+]] = call <2 x i32> @llvm.shader.output.load.v2i32(i32 2, i32 1, i32 0,
; CHECK-NEXT: output.store.v2i32(i32 4, i32 0, i32 0, <2 x i32> [[ROW]],
; CHECK-NEXT: emit.vertex(i32 1)
; CHECK-NEXT: ret void
define void @main() {
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, token none)
  call void @llvm.shader.output.store.v4f32(i32 1, i32 0, i32 0, <4 x float> <float 5.0, float 6.0, float 7.0, float 8.0>, token none)
  call void @llvm.shader.emit.vertex(i32 0)
  call void @llvm.shader.output.store.v2i32(i32 2, i32 1, i32 0, <2 x i32> <i32 9, i32 10>, token none)
  call void @llvm.shader.emit.vertex(i32 1)
  ret void
}

declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)
declare void @llvm.shader.output.store.v2i32(i32, i32, i32, <2 x i32>, token)
declare void @llvm.shader.emit.vertex(i32)

; A whole output is captured where it is.
; CHECK: !"COLOR", !"location", i32 0, !"xfb_buffer", i32 0, !"xfb_stride", i32 28}
; CHECK: !{!"components", i32 2, !"xfb_buffer", i32 0, !"xfb_offset", i32 20, !"xfb_stride", i32 28}
; CHECK: !"stream", i32 1, !"xfb_buffer", i32 1, !"xfb_stride", i32 8}
; CHECK: !{!"components", i32 1, !"xfb_buffer", i32 2, !"xfb_stride", i32 16}
!shader.interface = !{!0}
!shader.outputs = !{!1, !2, !3}
!0 = !{!"version", i32 1, !"stage", !"geometry", !"default_point_size", i1 true, !"input_primitive", !"points", !"output_primitive", !"points", !"output_vertices", i32 2}
!1 = !{!"semantic", !"SV_POSITION", !"builtin", !"position"}
!2 = !{!"semantic", !"COLOR", !"location", i32 0}
!3 = !{!"semantic", !"TEXCOORD", !"semantic_index", i32 2, !"type", !"u32", !"components", i32 2, !"rows", i32 2, !"location", i32 1, !"stream", i32 1}
