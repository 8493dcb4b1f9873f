; A pixel shader that divides a colour by its alpha. Where both are 0 the
; quotient is a NaN, and the pixel should be black.
define void @main() {
  %red = call float @llvm.shader.input.load(i32 0, i32 0, i32 0, token none)
  %alpha = call float @llvm.shader.input.load(i32 0, i32 0, i32 3, token none)
  %quotient = fdiv nnan float %red, %alpha
  %is_nan = fcmp uno float %quotient, 0.0
  %safe = select i1 %is_nan, float 0.0, float %quotient
  %tinted = fmul float %safe, 0.75
  call void @llvm.shader.output.store(i32 0, i32 0, i32 0, float %tinted, token none)
  call void @llvm.shader.output.store(i32 0, i32 0, i32 3, float %alpha, token none)
  ret void
}

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
