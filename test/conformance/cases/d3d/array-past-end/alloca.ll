target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

@table = internal constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@shared = external addrspace(3) global [4 x i32]

define void @main() {
  %x = alloca [4 x i32]
  %u0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %b0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %b0, i32 0)
  %four = extractvalue %dx.types.CBufRet.i32 %row, 0
  %negative = extractvalue %dx.types.CBufRet.i32 %row, 1
  %two = extractvalue %dx.types.CBufRet.i32 %row, 2
  store [4 x i32] [i32 10, i32 11, i32 12, i32 13], ptr %x

  %past = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 %four
  %before = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 %negative
  %inside = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 %two
  %fixed = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 5
  %first = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 0
  %second = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 1
  %last = getelementptr inbounds [4 x i32], ptr %x, i32 0, i32 3
  store i32 99, ptr %past
  store i32 98, ptr %before
  store i32 97, ptr %fixed
  store i32 20, ptr %inside
  %first.value = load i32, ptr %first
  %second.value = load i32, ptr %second
  %inside.value = load i32, ptr %inside
  %last.value = load i32, ptr %last
  %past.value = load i32, ptr %past
  %before.value = load i32, ptr %before
  %fixed.value = load i32, ptr %fixed
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 0, i32 undef, i32 %first.value, i32 %second.value, i32 %inside.value, i32 %last.value, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 16, i32 undef, i32 %past.value, i32 %before.value, i32 %fixed.value, i32 undef, i8 7)

  %t0 = getelementptr inbounds [4 x i32], ptr @table, i32 0, i32 %four
  %t0.value = load i32, ptr %t0
  %t1 = getelementptr inbounds [4 x i32], ptr @table, i32 0, i32 %negative
  %t1.value = load i32, ptr %t1
  %t2 = getelementptr inbounds [4 x i32], ptr @table, i32 0, i32 %two
  %t2.value = load i32, ptr %t2
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 28, i32 undef, i32 %t0.value, i32 %t1.value, i32 %t2.value, i32 undef, i8 7)

  %s0 = getelementptr inbounds [4 x i32], ptr addrspace(3) @shared, i32 0, i32 3
  %s1 = getelementptr inbounds [4 x i32], ptr addrspace(3) @shared, i32 0, i32 %four
  %s2 = getelementptr inbounds [4 x i32], ptr addrspace(3) @shared, i32 0, i32 %negative
  store i32 33, ptr addrspace(3) %s0
  store i32 99, ptr addrspace(3) %s1
  %old = atomicrmw add ptr addrspace(3) %s2, i32 5 seq_cst
  %kept = load i32, ptr addrspace(3) %s0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 40, i32 undef, i32 %kept, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, !2, !{i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{null, !{!3}, !{!4}, null}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!4 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 16, null}
