target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

define void @main() {
  %b0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %b0, i32 0)
  %two = extractvalue %dx.types.CBufRet.i32 %row, 0
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %x)
  %y = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %y)
  %z = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %z)
  %w = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %w)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 1.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 1, i8 0, float 2.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float 3.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 %two, i8 0, float 99.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 2, i8 0, float 98.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 %two, i8 0, float 97.0)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"vs", i32 6, i32 0}
!1 = !{ptr @main, !"main", !{!{!4}, !{!5, !6, !7}, null}, !2, null}
!2 = !{null, null, !{!3}, null}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 16, null}
!4 = !{i32 0, !"POSITION", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 0, null}
!5 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!6 = !{i32 1, !"TEXCOORD", i8 9, i8 0, !{i32 0, i32 1}, i8 2, i32 2, i8 1, i32 1, i8 0, null}
!7 = !{i32 2, !"COLOR", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 3, i8 0, null}
