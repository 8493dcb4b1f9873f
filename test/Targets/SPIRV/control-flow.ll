; RUN: shader-opt -O0 %s -o %t.spv && %validate-spirv %t.spv
; RUN: shader-opt -O0 --target=spirv -S %s | FileCheck %s

; A switch stays one, and a phi names a block once although two cases come from it.
; CHECK:      OpLoopMerge
; CHECK:      OpSelectionMerge [[JOIN:%[0-9]+]] None
; CHECK-NEXT: OpSwitch {{%[0-9]+}} {{%[0-9]+}} 1 {{%[0-9]+}} 5
; CHECK:      [[JOIN]] = OpLabel
; CHECK-NEXT: OpPhi %uint {{[^ ]+ [^ ]+ [^ ]+ [^ ]+$}}
define void @main() {
entry:
  %data = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  switch i32 %i, label %other [ i32 1, label %join
                                i32 5, label %join ]
other:
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %data, i32 %i, i32 4, i32 0, i32 7)
  br label %join
join:
  %step = phi i32 [ 2, %loop ], [ 2, %loop ], [ 1, %other ]
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 0, !"writable", i1 true}
