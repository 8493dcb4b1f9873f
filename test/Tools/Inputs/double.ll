; Doubles each element of a buffer. %again and %dead give the optimizer work.
define void @main() {
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %data = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %x = call float @llvm.shader.buffer.load.f32.rwbuffer(target("shader.rwbuffer") %data, i32 %id, i32 4, i32 0)
  %dead = fdiv float %x, 3.0
  %y = fmul contract float %x, 2.0
  %once = xor i32 %id, 5
  %again = xor i32 %once, 5
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %data, i32 %again, i32 4, i32 0, float %y)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare float @llvm.shader.buffer.load.f32.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.f32(target("shader.rwbuffer"), i32, i32, i32, float)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 64, i32 1, i32 1}}
!1 = !{!"builtin", !"global_invocation_id"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 0, !"writable", i1 true}
