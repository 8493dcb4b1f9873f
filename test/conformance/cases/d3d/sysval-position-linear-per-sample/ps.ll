target triple = "dxil-ms-dx"

define void @main() {
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %sample = call i32 @dx.op.sampleIndex.i32(i32 90)
  %number = uitofp i32 %sample to float
  %sum = fadd float %x, %number
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %sum)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
declare i32 @dx.op.sampleIndex.i32(i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{ptr @main, !"main", !{!{!3, !4}, !{!5}, null}, null, null}
!3 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 2, i32 1, i8 4, i32 0, i8 0, null}
!4 = !{i32 1, !"SV_SampleIndex", i8 5, i8 12, !{i32 0}, i8 1, i32 1, i8 1, i32 -1, i8 -1, null}
!5 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}
