target datalayout = "e-p:32:32-i64:64-n32"

define void @main() {
  %position = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %position, token none)
  call void @llvm.shader.output.store.f32(i32 1, i32 0, i32 0, float 1.5, token none)
  call void @llvm.shader.output.store.i32(i32 2, i32 0, i32 0, i32 -7, token none)
  call void @llvm.shader.output.store.f64(i32 3, i32 0, i32 0, double 0.25, token none)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)
declare void @llvm.shader.output.store.i32(i32, i32, i32, i32, token)
declare void @llvm.shader.output.store.f64(i32, i32, i32, double, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2, !3, !4, !5}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"location", i32 0}
!2 = !{!"builtin", !"position"}
!3 = !{!"components", i32 1, !"location", i32 0}
!4 = !{!"type", !"i32", !"components", i32 1, !"location", i32 0, !"component", i32 1}
!5 = !{!"type", !"f64", !"components", i32 1, !"location", i32 0, !"component", i32 2}
