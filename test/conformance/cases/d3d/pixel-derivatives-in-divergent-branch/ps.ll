target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }

define void @main() {
entry:
  %t0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %s0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %y = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
  %right = fcmp ogt float %x, 1.0
  call void @dx.op.discard(i32 82, i1 %right)
  %top = fcmp olt float %y, 1.0
  br i1 %top, label %then, label %exit
then:
  %u = fmul fast float %x, 0.25
  %v = fmul fast float %y, 0.25
  %texel = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %t0, %dx.types.Handle %s0, float %u, float %v, float undef, float undef, i32 0, i32 0, i32 undef, float 1.0, float undef)
  %red = extractvalue %dx.types.ResRet.f32 %texel, 0
  %level = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %t0, %dx.types.Handle %s0, float %u, float %v, float undef, i1 false)
  %slope = call float @dx.op.unary.f32(i32 86, float %v)
  br label %exit
exit:
  %r = phi float [ %red, %then ], [ 0.0, %entry ]
  %g = phi float [ %level, %then ], [ 0.0, %entry ]
  %b = phi float [ %slope, %then ], [ 0.0, %entry ]
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %r)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %g)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %b)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.0)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
declare float @dx.op.unary.f32(i32, float)
declare void @dx.op.discard(i32, i1)
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float)
declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{ptr @main, !"main", !{!{!5}, !{!6}, null}, !2, null}
!2 = !{!{!3}, null, null, !{!4}}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!4 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 0, null}
!5 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!6 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 0, null}
