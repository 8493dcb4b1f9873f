define void @main() {
  %i = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %in = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %out = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)
  %x = call double @llvm.shader.buffer.load.f64.buffer(target("shader.buffer") %in, i32 %i, i32 24, i32 0)
  %y = call double @llvm.shader.buffer.load.f64.buffer(target("shader.buffer") %in, i32 %i, i32 24, i32 8)
  %z = call double @llvm.shader.buffer.load.f64.buffer(target("shader.buffer") %in, i32 %i, i32 24, i32 16)
  %narrow = fptrunc double %x to float
  %bits = bitcast double %x to i64
  %r0 = fadd double %x, %y
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 0, double %r0)
  %r1 = fmul double %x, %y
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 8, double %r1)
  %r2 = fdiv double %x, %y
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 16, double %r2)
  %r3 = call double @llvm.fma.f64(double %x, double %y, double %z)
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 24, double %r3)
  %r4 = call double @llvm.sqrt.f64(double %x)
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 32, double %r4)
  %r5 = call double @llvm.floor.f64(double %x)
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 40, double %r5)
  %r6 = call double @llvm.roundeven.f64(double %x)
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 48, double %r6)
  %r7 = fpext float %narrow to double
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 56, double %r7)
  %r8 = sitofp i64 %bits to double
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 %i, i32 72, i32 64, double %r8)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare double @llvm.shader.buffer.load.f64.buffer(target("shader.buffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.f64(target("shader.rwbuffer"), i32, i32, i32, double)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2, !3}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 8, i32 1, i32 1}}
!1 = !{!"builtin", !"global_invocation_id"}
!2 = !{!"slot", !"in", !"descriptor", !"storage_buffer"}
!3 = !{!"slot", !"out", !"descriptor", !"storage_buffer", !"writable", i1 true}
