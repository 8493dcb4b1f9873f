; Three of four threads write x and y of a corner.
target triple = "dxil-ms-dx"

@xs = internal constant [3 x float] [float -1.0, float -1.0, float 3.0]
@ys = internal constant [3 x float] [float -1.0, float 3.0, float -1.0]

define void @main() {
start:
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  %id = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %is.idle = icmp eq i32 %id, 3
  br i1 %is.idle, label %idle, label %corner

idle:
  ret void

corner:
  %x.place = getelementptr [3 x float], ptr @xs, i32 0, i32 %id
  %y.place = getelementptr [3 x float], ptr @ys, i32 0, i32 %id
  %x = load float, ptr %x.place
  %y = load float, ptr %y.place
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %x, i32 %id)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float %y, i32 %id)
  ret void
}

declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare void @dx.op.setMeshOutputCounts(i32, i32, i32)
declare void @dx.op.storeVertexOutput.f32(i32, i32, i32, i8, float, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ms", i32 6, i32 5}
!1 = !{ptr @main, !"main", !{null, !{!2}, null}, null, !{i32 9, !{!{i32 4, i32 1, i32 1}, i32 3, i32 1, i32 2, i32 0}}}
!2 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
