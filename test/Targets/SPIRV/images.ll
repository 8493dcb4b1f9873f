; RUN: shader-opt %s -o %t.spv && %validate-spirv %t.spv
; RUN: shader-opt --target=spirv -S %s | FileCheck %s

; What the sample takes is itself marked non-uniform, and each operand brings its capability.
; CHECK-DAG: OpCapability MinLod
; CHECK-DAG: OpCapability RuntimeDescriptorArray
; CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
; CHECK:     OpDecorate {{%[0-9]+}} NonUniform
; CHECK:     OpDecorate {{%[0-9]+}} NonUniform
; CHECK:     OpDecorate [[BOTH:%[0-9]+]] NonUniform
; CHECK:     [[BOTH]] = OpSampledImage
; CHECK:     OpImageSampleImplicitLod %v4float [[BOTH]] {{[^ ]+}} Bias|ConstOffset|MinLod %float_1 {{[^ ]+}} %float_2
define void @main() {
  %index = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %texture = call target("shader.texture") @llvm.shader.handle.texture(i32 0, i32 %index, i1 true)
  %sampler = call target("shader.sampler") @llvm.shader.handle.sampler(i32 1, i32 0, i1 false)
  %texel = call <4 x float> @llvm.shader.sample(target("shader.texture") %texture, target("shader.sampler") %sampler,
      <2 x float> splat (float 0.5), token none, float 1.0, <2 x i32> <i32 -1, i32 3>, float 2.0)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %texel, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare target("shader.sampler") @llvm.shader.handle.sampler(i32, i32, i1)
declare <4 x float> @llvm.shader.sample(target("shader.texture"), target("shader.sampler"), <2 x float>, token, float, <2 x i32>, float)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!shader.resources = !{!3, !4}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"type", !"u32", !"components", i32 1, !"location", i32 0}
!2 = !{!"location", i32 0}
!3 = !{!"descriptor", !"sampled_image", !"class", !"t", !"register", i32 0, !"is_array", i1 true, !"count", i32 0}
!4 = !{!"descriptor", !"sampler", !"class", !"s", !"register", i32 0}
