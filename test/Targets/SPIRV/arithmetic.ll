; RUN: shader-opt -O0 %s -o %t.spv && %validate-spirv %t.spv
; RUN: shader-opt -O0 --target=spirv -S %s | FileCheck %s

; Only the precise sum is kept from fusing, and then NaN and infinity count.
; CHECK:     OpCapability SignedZeroInfNanPreserve
; CHECK:     OpExecutionMode %main SignedZeroInfNanPreserve 32
; CHECK:     OpDecorate [[PRECISE:%[0-9]+]] NoContraction
; CHECK-NOT: NoContraction
define void @main() {
  %v = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %x = extractelement <4 x float> %v, i32 0
; CHECK:      [[PRECISE]] = OpFAdd %float
  %precise = fadd float %x, %x

; Vulkan leaves OpSRem undefined for a negative operand.
; CHECK:      [[Q:%[0-9]+]] = OpSDiv %uint [[N:%[0-9]+]] %uint_7
; CHECK-NEXT: [[P:%[0-9]+]] = OpIMul %uint [[Q]] %uint_7
; CHECK-NEXT: OpISub %uint [[N]] [[P]]
  %n = bitcast float %precise to i32
  %rem = srem i32 %n, 7
  %s = bitcast i32 %rem to float

; A splat factor needs no vector, and a run of components no extraction.
; CHECK-NOT:  OpCompositeConstruct
; CHECK:      [[SCALED:%[0-9]+]] = OpVectorTimesScalar %v2float
; CHECK-NEXT: OpCompositeConstruct %v4float [[SCALED]] %float_0 %float_1
  %xy = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  %s0 = insertelement <2 x float> poison, float %s, i32 0
  %splat = insertelement <2 x float> %s0, float %s, i32 1
  %scaled = fmul contract <2 x float> %xy, %splat
  %a = extractelement <2 x float> %scaled, i32 0
  %b = extractelement <2 x float> %scaled, i32 1
  %r0 = insertelement <4 x float> <float poison, float poison, float 0.0, float 1.0>, float %a, i32 0
  %result = insertelement <4 x float> %r0, float %b, i32 1
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %result, token none)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
