; An open sample takes as many coordinates as its sampler's shape needs. A shape
; that is chosen at run time has a resource of its own.
;
; RUN: shader-opt -passes='shader-sampler-state<sampler-dimension2=cube>' %s | FileCheck %s --check-prefix=CUBE
; RUN: shader-opt -passes='shader-sampler-state<sampler-shadow2=on>' %s | FileCheck %s --check-prefix=SHADOW
; RUN: shader-opt -passes='shader-sampler-state<sampler-shadow2=spec:0>' %s | FileCheck %s --check-prefix=SPEC
; RUN: not shader-opt -passes='shader-sampler-state<sampler-shadow2=on;sampler-dimension2=3d>' %s 2>&1 | FileCheck %s --check-prefix=VOLUME
; RUN: not shader-opt -passes='shader-sampler-state,shader-sampler-state<sampler-shadow2=on>' %s 2>&1 | FileCheck %s --check-prefix=LATE

; CUBE: [[XYZ:%.+]] = shufflevector <4 x float> %in, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
; CUBE: call <4 x float> @llvm.shader.sample.{{.*}} <3 x float> [[XYZ]], token none,
; CUBE: !"register", i32 2, !"dim", !"cube"}

; SHADOW: [[Z:%.+]] = extractelement <4 x float> %in, i32 2
; SHADOW: call float @llvm.shader.sample.{{.*}} <2 x float> %{{.+}}, float [[Z]],
; SHADOW: !"register", i32 2, !"shadow", i1 true}

; SPEC: br i1
; SPEC: call float @llvm.shader.sample.
; SPEC: call <4 x float> @llvm.shader.sample.
; SPEC: phi {{.*}}<4 x float>
; SPEC: !"register", i32 2}
; SPEC: !"slot", !"s2.shadow", !"shadow", i1 true}

; VOLUME: error: only a 2D sampler can compare, and s2 is not one
; LATE: error: the IR already fixes the dimension and comparison of s2; give its state when the bytecode is translated

define void @main() {
  %in = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %s = call target("shader.texture") @llvm.shader.handle.texture(i32 0, i32 0, i1 false)
  %texel = call <4 x float> @llvm.shader.sample.open(target("shader.texture") %s, <4 x float> %in, token none, token none, token none, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %texel, token none)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare <4 x float> @llvm.shader.sample.open(target("shader.texture"), <4 x float>, token, token, token, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!shader.resources = !{!3}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!2 = !{!"location", i32 0}
!3 = !{!"descriptor", !"combined_image_sampler", !"class", !"s", !"register", i32 2}
