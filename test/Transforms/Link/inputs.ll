; Inputs take the declarations of the outputs before them.
;
; DEFINE: %{link} = shader-opt %s -passes='shader-link-inputs<
; RUN: %{link}A:0:0:components=2;:0:0:component=2:components=1:type=u32;B:0:7;:0:2;:0:3>' | FileCheck %s
; RUN: not %{link}B:0:7:type=u32>' 2>&1 | FileCheck %s --check-prefix=INTEGERS
; RUN: not %{link}B:0:7:type=f16>' 2>&1 | FileCheck %s --check-prefix=WIDTH
; INTEGERS: error: the input B0 is interpolated, but the stage before writes integers there
; WIDTH: error: the input B0 has scalars of 32 bits, but the stage before writes 16 bits there

target datalayout = "e-p:32:32-i64:64-n32"

define void @main() {
; One input lies over two outputs, of which one has another type, and over a gap.
; CHECK:      call float @llvm.shader.input.load.f32(i32 1, i32 0, i32 0,
; CHECK-NEXT: call float @llvm.shader.input.load.f32(i32 1, i32 0, i32 1,
; CHECK-NEXT: [[Z:%.+]] = call i32 @llvm.shader.input.load.i32(i32 2, i32 0, i32 0,
; CHECK-NEXT: bitcast i32 [[Z]] to float
; CHECK-NEXT: insertelement <4 x float> <float poison, float poison, float poison, float 0.0
  %a = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %a, token none)

; CHECK: call <4 x float> @llvm.shader.input.load.v4f32(i32 3, i32 0, i32 0,
  %b = call <4 x float> @llvm.shader.input.load.v4f32(i32 1, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %b, token none)

; An array whose rows are separate outputs.
; CHECK: [[FIRST:%.+]] = call <4 x float> @llvm.shader.input.load.v4f32(i32 4, i32 0,
; CHECK: [[SECOND:%.+]] = call <4 x float> @llvm.shader.input.load.v4f32(i32 5, i32 0,
; CHECK: select {{.*}} [[SECOND]], <4 x float> [[FIRST]]
  %row = call i32 @llvm.shader.input.load.i32(i32 3, i32 0, i32 0, token none)
  %c = call <4 x float> @llvm.shader.input.load.v4f32(i32 2, i32 %row, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %c, token none)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

; The semantic counts for more than the location.
; CHECK: !"semantic", !"B", {{.*}}!"location", i32 7
!shader.interface = !{!0}
!shader.inputs = !{!1, !2, !3, !4}
!shader.outputs = !{!5}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"semantic", !"A", !"location", i32 0, !"interpolation", !"flat"}
!2 = !{!"semantic", !"B", !"location", i32 1}
!3 = !{!"location", i32 2, !"rows", i32 2}
!4 = !{!"builtin", !"primitive_id"}
!5 = !{!"location", i32 0}
