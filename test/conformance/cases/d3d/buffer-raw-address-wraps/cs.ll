target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @main() {
  %t0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %u0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %b0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %b0, i32 0)
  %large = extractvalue %dx.types.CBufRet.i32 %row, 0
  %negative = extractvalue %dx.types.CBufRet.i32 %row, 1
  %third = extractvalue %dx.types.CBufRet.i32 %row, 2
  %shifted = shl i32 %large, 2
  %sum = add i32 %negative, 8
  %product = mul i32 %third, 12
  %a.all = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %t0, i32 %shifted, i32 undef)
  %a = extractvalue %dx.types.ResRet.i32 %a.all, 0
  %b.all = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %t0, i32 %sum, i32 undef)
  %b = extractvalue %dx.types.ResRet.i32 %b.all, 0
  %c.all = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %t0, i32 %product, i32 undef)
  %c = extractvalue %dx.types.ResRet.i32 %c.all, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 0, i32 undef, i32 %a, i32 %b, i32 %c, i32 21, i8 15)
  %fifth = add i32 %negative, 20
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 %fifth, i32 undef, i32 21, i32 undef, i32 undef, i32 undef, i8 1)
  %sixth = add i32 %shifted, 16
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 %sixth, i32 undef, i32 7, i32 undef, i32 undef, i32 undef, i8 1)
  %seventh = add i32 %product, 16
  %old = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %u0, i32 0, i32 %seventh, i32 undef, i32 undef, i32 8)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, !2, !{i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{!{!3}, !{!4}, !{!5}, null}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!4 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 16, null}
