; Fixed flat shading changes the colour's interpolation. At run time, the shader
; chooses between the colour and a flat copy.
;
; RUN: shader-opt -passes='shader-flat-shading<flat-shading=on>' %s | FileCheck %s --implicit-check-not=FLATCOLOR
; RUN: shader-opt -passes='shader-flat-shading<flat-shading=uniform>' %s | FileCheck %s --check-prefix=UNIFORM

; CHECK: !"semantic", !"TEXCOORD", !"location", i32 0}
; CHECK: !"semantic", !"COLOR", !"location", i32 8, !"interpolation", !"flat"}

; UNIFORM: [[FLAT:%.+]] = call <2 x float> @llvm.shader.input.load.v2f32(i32 2,
; UNIFORM: [[SMOOTH:%.+]] = call <2 x float> @llvm.shader.input.load.v2f32(i32 1,
; UNIFORM: select {{.*}}, <2 x float> [[FLAT]], <2 x float> [[SMOOTH]]
; UNIFORM: !"semantic", !"FLATCOLOR", !"location", i32 20, !"interpolation", !"flat"}

define void @main() {
  %a = call <2 x float> @llvm.shader.input.load.v2f32(i32 0, i32 0, i32 1, token none)
  %b = call <2 x float> @llvm.shader.input.load.v2f32(i32 1, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v2f32(i32 0, i32 0, i32 0, <2 x float> %a, token none)
  call void @llvm.shader.output.store.v2f32(i32 0, i32 0, i32 2, <2 x float> %b, token none)
  ret void
}

declare <2 x float> @llvm.shader.input.load.v2f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v2f32(i32, i32, i32, <2 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!shader.outputs = !{!3}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"semantic", !"TEXCOORD", !"location", i32 0}
!2 = !{!"semantic", !"COLOR", !"location", i32 8, !"sampling", !"centroid"}
!3 = !{!"location", i32 0}
