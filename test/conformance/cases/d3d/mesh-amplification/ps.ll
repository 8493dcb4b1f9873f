; Its registers are not those of the mesh shader: only the semantics match.
target triple = "dxil-ms-dx"

define void @main() {
  %tag = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %number = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %green = uitofp i32 %tag to float
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %number)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %green)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 5}
!1 = !{ptr @main, !"main", !{!{!2, !3}, !{!4}, null}, null, null}
!2 = !{i32 0, !"TAG", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 0, i8 0, null}
!3 = !{i32 1, !"NUMBER", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 3, i8 0, null}
!4 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 2, i32 0, i8 0, null}
