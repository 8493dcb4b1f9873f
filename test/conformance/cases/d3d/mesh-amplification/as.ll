; Each of two threads puts a number in the payload, and after the dispatch adds 3 to a UAV.
target triple = "dxil-ms-dx"

%Handle = type { ptr }
%Payload = type { i32, <2 x float> }

@payload = addrspace(3) global %Payload undef

define void @main() {
  %id = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %n = uitofp i32 %id to float
  %number = fadd fast float %n, 10.0
  %element = getelementptr %Payload, ptr addrspace(3) @payload, i32 0, i32 1, i32 %id
  store float %number, ptr addrspace(3) %element
  store i32 40, ptr addrspace(3) @payload
  call void @dx.op.dispatchMesh(i32 173, i32 2, i32 1, i32 1, ptr addrspace(3) @payload)
  %out = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %old = call i32 @dx.op.atomicBinOp.i32(i32 78, %Handle %out, i32 0, i32 0, i32 undef, i32 undef, i32 3)
  ret void
}

declare i32 @dx.op.atomicBinOp.i32(i32, %Handle, i32, i32, i32, i32, i32)
declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare void @dx.op.dispatchMesh(i32, i32, i32, i32, ptr addrspace(3))
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"as", i32 6, i32 5}
!1 = !{ptr @main, !"main", null, null, !{i32 10, !{!{i32 2, i32 1, i32 1}, i32 12}}}
!2 = !{null, !{!3}, null, null}
!3 = !{i32 0, null, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
