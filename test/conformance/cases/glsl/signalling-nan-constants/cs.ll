; Every constant here is a NaN or a denormal. 0x7FF0000020000000 is the float 0x7f800001, and
; 0xFFF4000000000000 is 0xffa00000.
target datalayout = "e-p:32:32-i64:64-n32"

@vectors = internal constant [2 x <2 x float>] [<2 x float> <float 1.0, float 0xFFF4000000000000>, <2 x float> zeroinitializer]
@words = internal constant [2 x i32] [i32 u0x7f800002, i32 0]
@variable = internal global float 0x7FF0000020000000

define void @main() {
  %out = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %zero = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %first = icmp eq i32 %zero, 0

  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 0, float 0x7FF0000020000000)
  %chosen = select i1 %first, float 0xFFF4000000000000, float 2.0
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 4, float %chosen)

  %row = getelementptr [2 x <2 x float>], ptr @vectors, i32 0, i32 %zero
  %vector = load <2 x float>, ptr %row
  call void @llvm.shader.buffer.store.v2f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 8, <2 x float> %vector)

  ; A quiet NaN with a sign and a payload, and a denormal.
  %pair = select i1 %first, <2 x float> <float 0xFFF8000020000000, float 0x36A0000000000000>, <2 x float> zeroinitializer
  call void @llvm.shader.buffer.store.v2f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 16, <2 x float> %pair)

  %word = load i32, ptr @words
  %cast = bitcast i32 %word to float
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 24, float %cast)

  %initial = load float, ptr @variable
  store float 0.0, ptr @variable
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 28, float %initial)

  %default = call float @llvm.shader.spec.constant.f32(i32 0)
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %out, i32 0, i32 0, i32 32, float %default)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare float @llvm.shader.spec.constant.f32(i32)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare void @llvm.shader.buffer.store.f32(target("shader.rwbuffer"), i32, i32, i32, float)
declare void @llvm.shader.buffer.store.v2f32(target("shader.rwbuffer"), i32, i32, i32, <2 x float>)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!shader.spec_constants = !{!3}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"builtin", !"local_invocation_index"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
!3 = !{!"type", !"f32", !"default", i64 u0x7f800003}
