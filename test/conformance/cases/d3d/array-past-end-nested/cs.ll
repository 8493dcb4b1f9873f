target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

@grid = internal global [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]]

define void @main() {
entry:
  %u0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %b0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %b0, i32 0)
  %two = extractvalue %dx.types.CBufRet.i32 %row, 0
  %one = extractvalue %dx.types.CBufRet.i32 %row, 1

  %column = getelementptr inbounds [2 x [2 x i32]], ptr @grid, i32 0, i32 0, i32 %two
  %line = getelementptr inbounds [2 x [2 x i32]], ptr @grid, i32 0, i32 %two, i32 %one
  %inside = getelementptr inbounds [2 x [2 x i32]], ptr @grid, i32 0, i32 %one, i32 %one
  %is.one = icmp eq i32 %one, 1
  %outside = select i1 %is.one, ptr %line, ptr %inside
  %chosen = select i1 %is.one, ptr %inside, ptr %line
  store i32 99, ptr %column
  store i32 98, ptr %outside
  %a = load i32, ptr %column
  %b = load i32, ptr %line
  %c = load i32, ptr %outside
  %d = load i32, ptr %chosen
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 0, i32 undef, i32 %a, i32 %b, i32 %c, i32 %d, i8 15)
  %start = getelementptr inbounds [2 x [2 x i32]], ptr @grid, i32 0, i32 1, i32 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ %start, %entry ], [ %following, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %term = load i32, ptr %at
  %total = add i32 %sum, %term
  %next = add i32 %i, 1
  %following = getelementptr inbounds [2 x [2 x i32]], ptr @grid, i32 0, i32 1, i32 %next
  %done = icmp eq i32 %next, 4
  br i1 %done, label %exit, label %loop
exit:
  %e = load i32, ptr %start
  %f = load i32, ptr %inside
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %u0, i32 16, i32 undef, i32 %e, i32 %f, i32 %total, i32 undef, i8 7)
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
