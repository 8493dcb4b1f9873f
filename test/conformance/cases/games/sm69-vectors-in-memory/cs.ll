target triple = "dxil-ms-dx"

%Handle = type { ptr }

@shared = external addrspace(3) global [2 x <5 x i32>]
@table = internal constant [2 x <5 x i32>] [<5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>, <5 x i32> <i32 10, i32 20, i32 30, i32 40, i32 50>]

define void @main() {
  %local = alloca <5 x i32>
  %in = call %Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %out = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %byte = mul i32 %id, 20
  %loaded = call {<5 x i32>, i32} @dx.op.rawBufferVectorLoad.v5i32(i32 303, %Handle %in, i32 %byte, i32 undef, i32 4)
  %given = extractvalue {<5 x i32>, i32} %loaded, 0
  %row = getelementptr [2 x <5 x i32>], ptr @table, i32 0, i32 %id
  %constants = load <5 x i32>, ptr %row
  %sum = add <5 x i32> %given, %constants

  ; Element `id` becomes 100 through a pointer, and element `id + 2` becomes 7 in a value.
  store <5 x i32> %sum, ptr %local
  %element = getelementptr <5 x i32>, ptr %local, i32 0, i32 %id
  store i32 100, ptr %element
  %edited = load <5 x i32>, ptr %local
  %later = add i32 %id, 2
  %own = insertelement <5 x i32> %edited, i32 7, i32 %later

  ; Each thread takes the other's vector, after adding 1000 to its last element.
  %mine = getelementptr [2 x <5 x i32>], ptr addrspace(3) @shared, i32 0, i32 %id
  store <5 x i32> %own, ptr addrspace(3) %mine
  %last = getelementptr [2 x <5 x i32>], ptr addrspace(3) @shared, i32 0, i32 %id, i32 4
  atomicrmw add ptr addrspace(3) %last, i32 1000 seq_cst
  call void @dx.op.barrier(i32 80, i32 9)
  %other = xor i32 %id, 1
  %theirs = getelementptr [2 x <5 x i32>], ptr addrspace(3) @shared, i32 0, i32 %other
  %taken = load <5 x i32>, ptr addrspace(3) %theirs
  %floats = sitofp <5 x i32> %taken to <5 x float>
  %bits = bitcast <5 x float> %floats to <5 x i32>
  call void @dx.op.rawBufferVectorStore.v5i32(i32 304, %Handle %out, i32 %byte, i32 undef, <5 x i32> %bits, i32 4)
  ret void
}

declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare {<5 x i32>, i32} @dx.op.rawBufferVectorLoad.v5i32(i32, %Handle, i32, i32, i32)
declare void @dx.op.barrier(i32, i32)
declare void @dx.op.rawBufferVectorStore.v5i32(i32, %Handle, i32, i32, <5 x i32>, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"cs", i32 6, i32 9}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 2, i32 1, i32 1}}}
!2 = !{!{!3}, !{!4}, null, null}
!3 = !{i32 0, null, !"in", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!4 = !{i32 0, null, !"out", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
