; Capabilities and extensions follow from the instructions and the version.
; RUN: shader-opt --env=vulkan1.1 %s -o %t.spv && spirv-val --target-env vulkan1.1 %t.spv
; RUN: shader-opt --env=vulkan1.2 %s -o %t.spv && spirv-val --target-env vulkan1.2 %t.spv
; RUN: shader-opt --env=vulkan1.1 --target=spirv -S %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: shader-opt --env=vulkan1.3 --target=spirv -S %s | FileCheck %s --check-prefixes=CHECK,NEW

; CHECK:      OpCapability Shader
; NEW-NEXT:   OpCapability ShaderLayer
; OLD-NEXT:   OpCapability ShaderViewportIndexLayerEXT
; CHECK-NEXT: OpCapability ShaderNonUniform
; CHECK-NEXT: OpCapability RuntimeDescriptorArray
; CHECK-NEXT: OpCapability SampledImageArrayNonUniformIndexing
; OLD-NEXT:   OpExtension "SPV_EXT_shader_viewport_index_layer"
; OLD-NEXT:   OpExtension "SPV_EXT_descriptor_indexing"
; CHECK-NEXT: OpMemoryModel

; The operand of the instruction that samples must itself be non-uniform.
; CHECK-COUNT-2: NonUniform{{$}}
; CHECK:      OpDecorate [[BOTH:%[0-9]+]] NonUniform
; CHECK:      [[BOTH]] = OpSampledImage
; CHECK-NEXT: OpImageSampleExplicitLod %v4float [[BOTH]]

; Before SPIR-V 1.4, a choice between vectors takes a vector of conditions.
; OLD:        OpCompositeConstruct %v4bool
; NEW-NOT:    %v4bool
define void @main() {
  %i = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %texture = call target("shader.texture") @llvm.shader.handle.texture(i32 0, i32 %i, i1 true)
  %sampler = call target("shader.sampler") @llvm.shader.handle.sampler(i32 1, i32 0, i1 false)
  %texel = call <4 x float> @llvm.shader.sample.lod(target("shader.texture") %texture, target("shader.sampler") %sampler, <2 x float> zeroinitializer, token none, float 0.0, token none, token none, token none, token none)
  %first = icmp eq i32 %i, 0
  %position = select i1 %first, <4 x float> %texel, <4 x float> zeroinitializer
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %position, token none)
  call void @llvm.shader.output.store.i32(i32 1, i32 0, i32 0, i32 %i, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare target("shader.sampler") @llvm.shader.handle.sampler(i32, i32, i1)
declare <4 x float> @llvm.shader.sample.lod(target("shader.texture"), target("shader.sampler"), <2 x float>, token, float, token, token, token, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)
declare void @llvm.shader.output.store.i32(i32, i32, i32, i32, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2, !3}
!shader.resources = !{!4, !5}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"builtin", !"vertex_index"}
!2 = !{!"builtin", !"position"}
!3 = !{!"builtin", !"layer"}
!4 = !{!"descriptor", !"sampled_image", !"class", !"t", !"is_array", i1 true, !"count", i32 0}
!5 = !{!"descriptor", !"sampler", !"class", !"s"}
