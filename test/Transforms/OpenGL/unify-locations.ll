; RUN: opt -passes=shader-unify-locations,shader-verify -S %s | FileCheck %s
; RUN: shader-opt %s --env=vulkan1.3 -o %t.glsl
; RUN: %compile-glsl -S frag %t.glsl -o %t.spv
; RUN: sed 's/!"pixel"/!"vertex"/' %s | not shader-opt - --target=glsl 2>&1 | FileCheck %s --check-prefix=ATTRIBUTE
; RUN: sed 's/!"flat"/!"smooth"/' %s | not shader-opt - --target=glsl 2>&1 | FileCheck %s --check-prefix=SMOOTH

; ATTRIBUTE: error: the inputs that share location 0 have different types, {{.*}} an attribute has only one format
; SMOOTH:    error: the inputs that share location 0 have different types, {{.*}} only some of them are interpolated

define void @main() {
; The array shares its second location with an integer, so it holds bits.
; CHECK:      [[BITS:%.+]] = call <2 x i32> @llvm.shader.input.load.v2i32(i32 0, i32 1, i32 0,
; CHECK-NEXT: bitcast <2 x i32> [[BITS]] to <2 x float>
  %pair = call <2 x float> @llvm.shader.input.load.v2f32(i32 0, i32 1, i32 0, token none)
; CHECK-NEXT: [[WORD:%.+]] = call i32 @llvm.shader.input.load.i32(i32 1,
; CHECK-NEXT: trunc i32 [[WORD]] to i16
  %short = call i16 @llvm.shader.input.load.i16(i32 1, i32 0, i32 0, token none)
; A half beside a float is still interpolated.
; CHECK-NEXT: [[WIDE:%.+]] = call float @llvm.shader.input.load.f32(i32 2,
; CHECK-NEXT: fptrunc {{.*}}float [[WIDE]] to half
  %half = call half @llvm.shader.input.load.f16(i32 2, i32 0, i32 0, token none)
; CHECK-NEXT: %float = call float @llvm.shader.input.load.f32(i32 3,
  %float = call float @llvm.shader.input.load.f32(i32 3, i32 0, i32 0, token none)
  %z = sitofp i16 %short to float
  %extended = fpext half %half to float
  %w = fadd float %extended, %float
  call void @llvm.shader.output.store.v2f32(i32 0, i32 0, i32 0, <2 x float> %pair, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 2, float %z, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 3, float %w, token none)
  ret void
}

declare <2 x float> @llvm.shader.input.load.v2f32(i32, i32, i32, token)
declare i16 @llvm.shader.input.load.i16(i32, i32, i32, token)
declare half @llvm.shader.input.load.f16(i32, i32, i32, token)
declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v2f32(i32, i32, i32, <2 x float>, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2, !3, !4}
!shader.outputs = !{!5}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"components", i32 2, !"rows", i32 2, !"location", i32 0, !"interpolation", !"flat"}
!2 = !{!"type", !"i16", !"components", i32 1, !"location", i32 1, !"component", i32 2, !"interpolation", !"flat"}
!3 = !{!"type", !"f16", !"components", i32 1, !"location", i32 2}
!4 = !{!"components", i32 1, !"location", i32 2, !"component", i32 1}
!5 = !{!"location", i32 0}
