target datalayout = "e-p:32:32-i64:64-n32"

; Function Attrs: convergent
define void @main() #0 {
  %1 = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %2 = extractelement <4 x float> %1, i32 0
  %3 = extractelement <4 x float> %1, i32 1
  %4 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %5 = call target("shader.texture") @llvm.shader.handle.texture(i32 3, i32 0, i1 false)
  %6 = call target("shader.sampler") @llvm.shader.handle.sampler(i32 1, i32 0, i1 false)
  %7 = call target("shader.sampler") @llvm.shader.handle.sampler(i32 2, i32 0, i1 false)
  %8 = call <4 x float> @llvm.shader.buffer.load.v4f32.buffer(target("shader.buffer") %4, i32 0, i32 16, i32 0)
  %9 = extractelement <4 x float> %8, i32 0
  %10 = fmul contract float %2, %9
  %11 = fmul contract float %3, %9
  %12 = extractelement <4 x float> %8, i32 1
  %13 = insertelement <2 x float> poison, float %10, i32 0
  %14 = insertelement <2 x float> %13, float %11, i32 1
  %15 = call float @llvm.shader.sample.f32.sampler.v2f32.compare(target("shader.texture") %5, target("shader.sampler") %6, <2 x float> %14, float %12, token none, token none, token none)
  %16 = extractelement <4 x float> %8, i32 2
  %17 = call float @llvm.shader.sample.f32.sampler.v2f32.compare.offset.v2i32(target("shader.texture") %5, target("shader.sampler") %6, <2 x float> %14, float %16, token none, <2 x i32> <i32 1, i32 0>, token none)
  %18 = shufflevector <4 x float> %8, <4 x float> poison, <2 x i32> zeroinitializer
  %19 = call float @llvm.shader.sample.f32.sampler.v2f32.compare(target("shader.texture") %5, target("shader.sampler") %7, <2 x float> %18, float %16, token none, token none, token none)
  %20 = insertelement <4 x float> <float poison, float poison, float poison, float 1.000000e+00>, float %15, i32 0
  %21 = insertelement <4 x float> %20, float %17, i32 1
  %22 = insertelement <4 x float> %21, float %19, i32 2
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %22, token none)
  ret void
}

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare <4 x float> @llvm.shader.input.load.v4f32(i32 immarg, i32, i32 immarg, token) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.buffer") @llvm.shader.handle.buffer(i32 immarg, i32, i1 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare <4 x float> @llvm.shader.buffer.load.v4f32.buffer(target("shader.buffer"), i32, i32 immarg, i32 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.texture") @llvm.shader.handle.texture(i32 immarg, i32, i1 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.sampler") @llvm.shader.handle.sampler(i32 immarg, i32, i1 immarg) #1

; Function Attrs: convergent nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare float @llvm.shader.sample.f32.sampler.v2f32.compare(target("shader.texture"), target("shader.sampler"), <2 x float>, float, token, token, token) #2

; Function Attrs: convergent nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare float @llvm.shader.sample.f32.sampler.v2f32.compare.offset.v2i32(target("shader.texture"), target("shader.sampler"), <2 x float>, float, token, <2 x i32>, token) #2

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare void @llvm.shader.output.store.v4f32(i32 immarg, i32, i32 immarg, <4 x float>, token) #3

attributes #0 = { convergent "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #1 = { nomerge nounwind willreturn memory(none) }
attributes #2 = { convergent nomerge nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #3 = { nomerge nounwind willreturn memory(inaccessiblemem: readwrite) }

!shader.interface = !{!0}
!shader.entry_points = !{!1}
!shader.inputs = !{!2}
!shader.outputs = !{!3}
!shader.resources = !{!4, !5, !6, !7}

!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"stage", !"pixel"}
!2 = !{!"semantic", !"SV_POSITION", !"builtin", !"frag_coord"}
!3 = !{!"semantic", !"SV_TARGET", !"location", i32 0}
!4 = !{!"class", !"b", !"size", i32 16}
!5 = !{!"descriptor", !"sampler", !"class", !"s", !"shadow", i1 true}
!6 = !{!"descriptor", !"sampler", !"class", !"s", !"register", i32 1, !"shadow", i1 true}
!7 = !{!"descriptor", !"sampled_image", !"class", !"t"}
