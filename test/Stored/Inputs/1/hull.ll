target datalayout = "e-p:32:32-i64:64-n32"

; Function Attrs: convergent
define void @main() #0 {
  %1 = call range(i32 0, 3) i32 @llvm.shader.input.load.i32(i32 2, i32 0, i32 0, token none)
  %2 = call <4 x float> @llvm.shader.input.load.v4f32.vertex(i32 0, i32 0, i32 0, i32 %1)
  call void @llvm.shader.output.store.v4f32.vertex(i32 0, i32 0, i32 0, <4 x float> %2, i32 %1)
  %3 = call <4 x float> @llvm.shader.input.load.v4f32.vertex(i32 1, i32 0, i32 0, i32 %1)
  call void @llvm.shader.output.store.v4f32.vertex(i32 1, i32 0, i32 0, <4 x float> %3, i32 %1)
  %4 = call i32 @llvm.shader.input.load.i32(i32 2, i32 0, i32 0, token none)
  %5 = icmp eq i32 %4, 0
  br i1 %5, label %6, label %29

6:                                                ; preds = %0
  %7 = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 0, i32 0)
  call void @llvm.shader.output.store.f32(i32 2, i32 0, i32 0, float %7, token none)
  %8 = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 0, i32 1)
  call void @llvm.shader.output.store.f32(i32 2, i32 1, i32 0, float %8, token none)
  %9 = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 0, i32 2)
  call void @llvm.shader.output.store.f32(i32 2, i32 2, i32 0, float %9, token none)
  %10 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %11 = call <4 x float> @llvm.shader.buffer.load.v4f32.buffer(target("shader.buffer") %10, i32 0, i32 16, i32 0)
  %12 = extractelement <4 x float> %11, i32 1
  %13 = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 1, i32 0)
  %14 = fmul contract float %12, %13
  call void @llvm.shader.output.store.f32(i32 3, i32 0, i32 0, float %14, token none)
  %15 = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 1, i32 1)
  %16 = fmul contract float %12, %15
  call void @llvm.shader.output.store.f32(i32 4, i32 0, i32 0, float %16, token none)
  %17 = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 1, i32 2)
  %18 = fmul contract float %12, %17
  call void @llvm.shader.output.store.f32(i32 5, i32 0, i32 0, float %18, token none)
  %19 = call float @llvm.shader.output.load.f32(i32 2, i32 1, i32 0, token none)
  %20 = call float @llvm.shader.output.load.f32(i32 2, i32 2, i32 0, token none)
  %21 = call contract float @llvm.maximumnum.f32(float %19, float %20)
  %22 = call float @llvm.shader.output.load.f32(i32 2, i32 0, i32 0, token none)
  %23 = call contract float @llvm.maximumnum.f32(float %21, float %22)
  call void @llvm.shader.output.store.f32(i32 6, i32 0, i32 0, float %23, token none)
  %24 = call float @llvm.shader.output.load.f32(i32 3, i32 0, i32 0, token none)
  %25 = call float @llvm.shader.output.load.f32(i32 4, i32 0, i32 0, token none)
  %26 = fadd contract float %24, %25
  %27 = call float @llvm.shader.output.load.f32(i32 5, i32 0, i32 0, token none)
  %28 = fadd contract float %26, %27
  call void @llvm.shader.output.store.f32(i32 7, i32 0, i32 0, float %28, token none)
  br label %29

29:                                               ; preds = %6, %0
  ret void
}

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare float @llvm.shader.input.load.f32.vertex(i32 immarg, i32, i32 immarg, i32) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.buffer") @llvm.shader.handle.buffer(i32 immarg, i32, i1 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare <4 x float> @llvm.shader.buffer.load.v4f32.buffer(target("shader.buffer"), i32, i32 immarg, i32 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: read)
; Unknown intrinsic
declare float @llvm.shader.output.load.f32(i32 immarg, i32, i32 immarg, token) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maximumnum.f32(float, float) #3

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare void @llvm.shader.output.store.f32(i32 immarg, i32, i32 immarg, float, token) #4

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare i32 @llvm.shader.input.load.i32(i32 immarg, i32, i32 immarg, token) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare <4 x float> @llvm.shader.input.load.v4f32.vertex(i32 immarg, i32, i32 immarg, i32) #1

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare void @llvm.shader.output.store.v4f32.vertex(i32 immarg, i32, i32 immarg, <4 x float>, i32) #4

attributes #0 = { convergent "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #1 = { nomerge nounwind willreturn memory(none) }
attributes #2 = { nomerge nounwind willreturn memory(inaccessiblemem: read) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nomerge nounwind willreturn memory(inaccessiblemem: readwrite) }

!shader.interface = !{!0}
!shader.entry_points = !{!1}
!shader.inputs = !{!2, !3, !4}
!shader.outputs = !{!2, !3, !5, !6, !7, !8, !9, !10}
!shader.resources = !{!11}

!0 = !{!"version", i32 1, !"stage", !"hull", !"input_primitive", !"triangles", !"spacing", !"equal", !"winding", !"cw", !"input_vertices", i32 3, !"output_vertices", i32 3}
!1 = !{!"stage", !"hull"}
!2 = !{!"semantic", !"POSITION", !"location", i32 0}
!3 = !{!"semantic", !"VALUE", !"location", i32 1}
!4 = !{!"builtin", !"invocation_id"}
!5 = !{!"semantic", !"SV_TESSFACTOR", !"builtin", !"tess_level_outer"}
!6 = !{!"semantic", !"SCALED", !"components", i32 1, !"location", i32 2, !"component", i32 1, !"rate", !"patch"}
!7 = !{!"semantic", !"SCALED", !"semantic_index", i32 1, !"components", i32 1, !"location", i32 3, !"component", i32 1, !"rate", !"patch"}
!8 = !{!"semantic", !"SCALED", !"semantic_index", i32 2, !"components", i32 1, !"location", i32 4, !"component", i32 1, !"rate", !"patch"}
!9 = !{!"semantic", !"SV_INSIDETESSFACTOR", !"builtin", !"tess_level_inner"}
!10 = !{!"semantic", !"TOTAL", !"components", i32 1, !"location", i32 5, !"component", i32 1, !"rate", !"patch"}
!11 = !{!"class", !"b", !"size", i32 16}
