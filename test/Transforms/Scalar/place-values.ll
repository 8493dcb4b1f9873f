; RUN: shader-opt -passes=shader-place-values %s | FileCheck %s

; What a loop does not change leaves it, but no division or read that the loop's branch may guard.
; CHECK-LABEL: @main(
; CHECK:       %fixed = call
; CHECK-NEXT:  %square = fmul
; CHECK-NEXT:  br label %loop
; CHECK:       body:
; CHECK-NEXT:  %indexed = call
; CHECK-NEXT:  %quotient = udiv
define void @main() {
entry:
  %buffer = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %n = load i32, ptr @count
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %fixed = call float @llvm.shader.buffer.load.f32.buffer(target("shader.buffer") %buffer, i32 0, i32 16, i32 0)
  %square = fmul float %fixed, %fixed
  %indexed = call float @llvm.shader.buffer.load.f32.buffer(target("shader.buffer") %buffer, i32 %n, i32 16, i32 0)
  %quotient = udiv i32 100, %n
  store float %square, ptr @out
  store float %indexed, ptr @out
  %next = add i32 %i, %quotient
  br label %loop
exit:
  ret void
}

; What one side needs moves there. The operand of a derivative stays for the quad's other lanes, and a load for its order.
; CHECK-LABEL: @branch(
; CHECK-NEXT:  %old = load
; CHECK-NEXT:  store
; CHECK-NEXT:  %coord = fadd
; CHECK-NEXT:  br i1
; CHECK:       %root = call
; CHECK-NEXT:  %scaled = fmul
define void @branch(i1 %c, float %x) {
  %old = load float, ptr @out
  store float %x, ptr @out
  %root = call float @llvm.sqrt.f32(float %x)
  %scaled = fmul float %root, %old
  %coord = fadd float %x, 1.0
  br i1 %c, label %then, label %join
then:
  %pair = insertelement <2 x float> zeroinitializer, float %coord, i32 0
  %slopes = call <2 x float> @llvm.shader.deriv.x.v2f32(<2 x float> %pair, i32 0)
  %slope = extractelement <2 x float> %slopes, i32 0
  store float %slope, ptr @out
  store float %scaled, ptr @out
  br label %join
join:
  ret void
}

@count = global i32 0
@out = global float 0.0

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare float @llvm.shader.buffer.load.f32.buffer(target("shader.buffer"), i32, i32, i32)
declare <2 x float> @llvm.shader.deriv.x.v2f32(<2 x float>, i32)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"descriptor", !"uniform_buffer", !"class", !"b", !"register", i32 0, !"size", i32 64}
