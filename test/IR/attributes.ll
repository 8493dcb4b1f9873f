; The attributes of an operation keep its meaning through LLVM's passes, even if
; the IR was written without them.
; RUN: shader-opt -passes='default<O2>' %s | FileCheck %s

; A constant buffer is read once, and a writable one again after a store.
; CHECK-LABEL: @loads(
; CHECK:       buffer.load.i32.buffer(
; CHECK:       buffer.load.i32.rwbuffer(
; CHECK:       buffer.store
; CHECK-NOT:   buffer.load.i32.buffer(
; CHECK:       buffer.load.i32.rwbuffer(
define i32 @loads(target("shader.buffer") %constants, target("shader.rwbuffer") %data) {
  %a = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %constants, i32 0, i32 0, i32 0)
  %b = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0)
  %sum = add i32 %a, %b
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0, i32 %sum)
  %c = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %constants, i32 0, i32 0, i32 0)
  %d = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0)
  %result = mul i32 %c, %d
  ret i32 %result
}

; Each arm has its own lanes, so the two ballots stay apart.
; CHECK-LABEL:   @arms(
; CHECK-COUNT-2: call <4 x i32> @llvm.shader.wave.ballot
define <4 x i32> @arms(i1 %c) {
  br i1 %c, label %then, label %else
then:
  %a = call <4 x i32> @llvm.shader.wave.ballot(i1 true)
  br label %end
else:
  %b = call <4 x i32> @llvm.shader.wave.ballot(i1 true)
  br label %end
end:
  %result = phi <4 x i32> [ %a, %then ], [ %b, %else ]
  ret <4 x i32> %result
}

; A derivative does not sink into the branch that uses it.
; CHECK-LABEL: @derivative(
; CHECK:       deriv.x
; CHECK:       br i1
define void @derivative(i1 %c, float %x) {
  %d = call float @llvm.shader.deriv.x.f32(float %x, i32 0)
  br i1 %c, label %then, label %end
then:
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %d, token none)
  br label %end
end:
  ret void
}

declare i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer"), i32, i32, i32)
declare i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)
declare <4 x i32> @llvm.shader.wave.ballot(i1)
declare float @llvm.shader.deriv.x.f32(float, i32)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)
