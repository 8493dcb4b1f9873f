define void @main() {
entry:
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %data = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %next_round, %after_inner ]
  %start = phi i32 [ 0, %entry ], [ %rounded, %after_inner ]
  br label %inner
inner:
  %key = phi i32 [ %id, %outer ], [ %next_key, %latch ]
  %sum = phi i32 [ %start, %outer ], [ %stepped, %latch ]
  switch i32 %key, label %latch [
    i32 0, label %add
    i32 2, label %after_inner
    i32 4, label %exit
    i32 5, label %after_inner
  ]
add:
  %added = add i32 %sum, 10
  br label %latch
latch:
  %kept = phi i32 [ %sum, %inner ], [ %added, %add ]
  %stepped = add i32 %kept, 1
  %next_key = add i32 %key, 1
  br label %inner
after_inner:
  %rounded = add i32 %sum, 100
  %next_round = add i32 %round, 1
  %again = icmp ult i32 %next_round, 2
  br i1 %again, label %outer, label %exit
exit:
  %result = phi i32 [ %sum, %inner ], [ %rounded, %after_inner ]
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %data, i32 %id, i32 4, i32 0, i32 %result)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 6, i32 1, i32 1}}
!1 = !{!"builtin", !"global_invocation_id"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 0, !"writable", i1 true}
