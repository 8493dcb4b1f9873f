; A fetch's offset counts the shader's texels too. The texture that is not named
; takes the first free number.
;
; RUN: shader-opt -passes='shader-texture-scale<texture0=b;texture-scale0=2>' %s | FileCheck %s
; CHECK: call contract float @llvm.floor.f32(float 8.0
; CHECK: call <4 x float> @llvm.shader.texel.load{{.*}} %b, <2 x i32> {{%.+}}, i32 0, token none, token none)
; CHECK: fdiv contract float {{%.+}}, 2.0
; CHECK: !"slot", !"a", !"state_index", i32 1
; CHECK: !"slot", !"b", !"state_index", i32 0

define void @main() {
  %b = call target("shader.texture") @llvm.shader.handle.texture(i32 1, i32 0, i1 false)
  %texel = call <4 x float> @llvm.shader.texel.load.v4f32.texture.v2i32.i32.v2i32(target("shader.texture") %b, <2 x i32> <i32 3, i32 0>, i32 0, token none, <2 x i32> <i32 1, i32 0>)
  %size = call <2 x i32> @llvm.shader.texture.size.v2i32.texture.i32(target("shader.texture") %b, i32 0)
  ret void
}

declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare <4 x float> @llvm.shader.texel.load.v4f32.texture.v2i32.i32.v2i32(target("shader.texture"), <2 x i32>, i32, token, <2 x i32>)
declare <2 x i32> @llvm.shader.texture.size.v2i32.texture.i32(target("shader.texture"), i32)

!shader.interface = !{!0}
!shader.resources = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"combined_image_sampler", !"slot", !"a"}
!2 = !{!"descriptor", !"combined_image_sampler", !"slot", !"b"}
