target datalayout = "e-p:32:32-i64:64-n32"

@table = internal constant [2 x double] [double 0x7FF0000000000001, double 0xFFF4000000000000]

define void @main() {
  %out = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %zero = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %entry = getelementptr [2 x double], ptr @table, i32 0, i32 %zero
  %x = load double, ptr %entry
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 0, i32 0, i32 0, double %x)
  call void @llvm.shader.buffer.store.f64(target("shader.rwbuffer") %out, i32 0, i32 0, i32 8, double 0xFFF4000000000000)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare void @llvm.shader.buffer.store.f64(target("shader.rwbuffer"), i32, i32, i32, double)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"builtin", !"local_invocation_index"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
