target triple = "dxil-ms-dx"

%Handle = type { ptr }

define void @main() {
  %map = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %texture = call %Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %filter = call %Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  ; Within one region; on the border of two; between levels 1 and 2.
  call void @dx.op.writeSamplerFeedbackLevel(i32 176, %Handle %map, %Handle %texture, %Handle %filter, float 0.125, float 0.125, float undef, float undef, float 0.0)
  call void @dx.op.writeSamplerFeedbackLevel(i32 176, %Handle %map, %Handle %texture, %Handle %filter, float 0.5, float 0.875, float undef, float undef, float 0.0)
  call void @dx.op.writeSamplerFeedbackLevel(i32 176, %Handle %map, %Handle %texture, %Handle %filter, float 0.875, float 0.125, float undef, float undef, float 1.5)
  ; Two texels for each pixel choose level 1, and the coordinate wraps.
  call void @dx.op.writeSamplerFeedbackGrad(i32 177, %Handle %map, %Handle %texture, %Handle %filter, float 1.125, float 0.625, float undef, float undef, float 0.125, float 0.0, float undef, float 0.0, float 0.0625, float undef, float undef)
  ret void
}

declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare void @dx.op.writeSamplerFeedbackLevel(i32, %Handle, %Handle, %Handle, float, float, float, float, float)
declare void @dx.op.writeSamplerFeedbackGrad(i32, %Handle, %Handle, %Handle, float, float, float, float, float, float, float, float, float, float, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"cs", i32 6, i32 6}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{!{!3}, !{!4}, null, !{!5}}
!3 = !{i32 0, null, !"texture", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!4 = !{i32 0, null, !"map", i32 0, i32 0, i32 1, i32 17, i1 false, i1 false, i1 false, !{i32 2, i32 1}}
!5 = !{i32 0, null, !"filter", i32 0, i32 0, i32 1, i32 0, null}
