target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

define void @main() {
  %b0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %b0, i32 0)
  %two = extractvalue %dx.types.CBufRet.i32 %row, 0
  %one = extractvalue %dx.types.CBufRet.i32 %row, 1
  %negative = extractvalue %dx.types.CBufRet.i32 %row, 2
  %x = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 %two, i8 0, i32 undef)
  %y = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 %one, i8 0, i32 undef)
  %z = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 %negative, i8 0, i32 undef)
  %w = call float @dx.op.loadInput.f32(i32 4, i32 2, i32 0, i8 0, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %x)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %y)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %z)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %w)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{ptr @main, !"main", !{!{!4, !5, !6}, !{!7}, null}, !2, null}
!2 = !{null, null, !{!3}, null}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 16, null}
!4 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!5 = !{i32 1, !"TEXCOORD", i8 9, i8 0, !{i32 0, i32 1}, i8 2, i32 2, i8 1, i32 1, i8 0, null}
!6 = !{i32 2, !"COLOR", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 3, i8 0, null}
!7 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 0, null}
