; The position moves right and down by w / size, in precise arithmetic, so that
; two shaders that agreed on it still do.
;
; RUN: shader-opt -passes='shader-half-pixel<half-pixel=on;viewport-size=4/8>' %s | FileCheck %s
; RUN: shader-opt -passes='shader-half-pixel<half-pixel=on>' %s | FileCheck %s --check-prefix=UNIFORM

; CHECK:      [[W:%.+]] = shufflevector <4 x float> %in, <4 x float> poison, <2 x i32> <i32 3, i32 3>
; CHECK-NEXT: [[OFFSET:%.+]] = fmul <2 x float> <float 2.500000e-01, float -1.250000e-01>, [[W]]
; CHECK:      fadd <2 x float> %{{.+}}, [[OFFSET]]

; UNIFORM: !"name", !"viewport-size", !"offset", i32 72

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
!1 = !{!"location", i32 0}
!2 = !{!"builtin", !"position"}
