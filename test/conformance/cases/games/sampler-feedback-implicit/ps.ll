target triple = "dxil-ms-dx"

%Handle = type { ptr }

define void @main() {
  %map = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %texture = call %Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %filter = call %Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %u = call float @dx.op.tertiary.f32(i32 46, float %x, float 0.125, float 0.625)
  %y = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
  %v = call float @dx.op.tertiary.f32(i32 46, float %y, float 0.125, float 0.625)
  ; Level 1; level 2 by a bias; level 4 by a clamp.
  call void @dx.op.writeSamplerFeedback(i32 174, %Handle %map, %Handle %texture, %Handle %filter, float %u, float %v, float undef, float undef, float undef)
  call void @dx.op.writeSamplerFeedbackBias(i32 175, %Handle %map, %Handle %texture, %Handle %filter, float %u, float %v, float undef, float undef, float 1.0, float undef)
  call void @dx.op.writeSamplerFeedback(i32 174, %Handle %map, %Handle %texture, %Handle %filter, float %u, float %v, float undef, float undef, float 4.0)
  ret void
}

declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare float @dx.op.tertiary.f32(i32, float, float, float)
declare void @dx.op.writeSamplerFeedback(i32, %Handle, %Handle, %Handle, float, float, float, float, float)
declare void @dx.op.writeSamplerFeedbackBias(i32, %Handle, %Handle, %Handle, float, float, float, float, float, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"ps", i32 6, i32 5}
!1 = !{ptr @main, !"main", !{!{!6}, null, null}, null, null}
!2 = !{!{!3}, !{!4}, null, !{!5}}
!3 = !{i32 0, null, !"texture", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!4 = !{i32 0, null, !"map", i32 0, i32 0, i32 1, i32 17, i1 false, i1 false, i1 false, !{i32 2, i32 1}}
!5 = !{i32 0, null, !"filter", i32 0, i32 0, i32 1, i32 0, null}
!6 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
