target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }

define void @main() {
  %t0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %t1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %u0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %a.all = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %t0, i32 0, i32 1, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %a = extractvalue %dx.types.ResRet.i32 %a.all, 0
  %b.all = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %t1, i32 0, i32 1, i32 0, i32 1, i32 undef, i32 undef, i32 undef)
  %b = extractvalue %dx.types.ResRet.i32 %b.all, 0
  %size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %t0, i32 undef)
  %width = extractvalue %dx.types.Dimensions %size, 0
  %samples = extractvalue %dx.types.Dimensions %size, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 0, i32 undef, i32 %a, i32 %b, i32 %width, i32 %samples, i8 15)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32)
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, !2, !{i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{!{!3, !4}, !{!5}, null, null}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 3, i32 1, !{i32 0, i32 5}}
!4 = !{i32 1, ptr undef, !"", i32 0, i32 1, i32 1, i32 8, i32 1, !{i32 0, i32 5}}
!5 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
