target datalayout = "e-p:32:32-i64:64-n32"

define void @main() {
  %float = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %int = call i32 @llvm.shader.input.load.i32(i32 1, i32 0, i32 0, token none)
  %double = call double @llvm.shader.input.load.f64(i32 2, i32 0, i32 0, token none)
  %y = sitofp i32 %int to float
  %z = fptrunc double %double to float
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %float, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 1, float %y, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 2, float %z, token none)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare double @llvm.shader.input.load.f64(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!3, !4, !5}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!3 = !{!"components", i32 1, !"location", i32 0, !"interpolation", !"flat"}
!4 = !{!"type", !"i32", !"components", i32 1, !"location", i32 0, !"component", i32 1, !"interpolation", !"flat"}
!5 = !{!"type", !"f64", !"components", i32 1, !"location", i32 0, !"component", i32 2, !"interpolation", !"flat"}
