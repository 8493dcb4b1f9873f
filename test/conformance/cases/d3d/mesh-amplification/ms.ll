; Group g covers pixel g with a triangle, of which thread n makes corner n.
target triple = "dxil-ms-dx"

%Payload = type { i32, <2 x float> }

@xs = internal constant [3 x float] [float -1.0, float -0.5, float 0.0]
@ys = internal constant [3 x float] [float -1.0, float 3.0, float -1.0]

define void @main() {
start:
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %id = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %payload = call ptr @dx.op.getMeshPayload(i32 170)
  %x.place = getelementptr [3 x float], ptr @xs, i32 0, i32 %id
  %y.place = getelementptr [3 x float], ptr @ys, i32 0, i32 %id
  %left = load float, ptr %x.place
  %y = load float, ptr %y.place
  %shift = uitofp i32 %group to float
  %x = fadd fast float %left, %shift
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %x, i32 %id)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float %y, i32 %id)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float 0.0, i32 %id)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 1.0, i32 %id)
  %element = getelementptr %Payload, ptr %payload, i32 0, i32 1, i32 %group
  %number = load float, ptr %element
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 0, float %number, i32 %id)
  %is.first = icmp eq i32 %id, 0
  br i1 %is.first, label %first, label %end

first:
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  %base = load i32, ptr %payload
  %tag = add i32 %base, %group
  call void @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 %tag, i32 0)
  br label %end

end:
  ret void
}

declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare ptr @dx.op.getMeshPayload(i32)
declare i32 @dx.op.groupId.i32(i32, i32)
declare void @dx.op.setMeshOutputCounts(i32, i32, i32)
declare void @dx.op.storePrimitiveOutput.i32(i32, i32, i32, i8, i32, i32)
declare void @dx.op.storeVertexOutput.f32(i32, i32, i32, i8, float, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ms", i32 6, i32 5}
!1 = !{ptr @main, !"main", !{null, !{!2, !3}, !{!4}}, null, !{i32 9, !{!{i32 3, i32 1, i32 1}, i32 3, i32 1, i32 2, i32 12}}}
!2 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!3 = !{i32 1, !"NUMBER", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 1, i8 0, null}
!4 = !{i32 0, !"TAG", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 0, i8 0, null}
