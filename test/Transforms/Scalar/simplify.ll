; RUN: shader-opt -passes=shader-simplify %s | FileCheck %s
; RUN: opt -passes=shader-simplify -S %s | FileCheck %s

; A value is reused where it dominates, but not from the other arm.
; CHECK-LABEL: @reuse(
; CHECK:       then:
; CHECK-NEXT:  mul i32 %sum, %y
; CHECK:       else:
; CHECK-NEXT:  mul i32 %sum, %y
define i32 @reuse(i1 %c, i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  br i1 %c, label %then, label %else
then:
  %again = add i32 %x, %y
  %a = mul i32 %again, %y
  ret i32 %a
else:
  %b = mul i32 %sum, %y
  ret i32 %b
}

; A precise product is not the same as one that may be fused.
; CHECK-LABEL: @precise(
; CHECK-NEXT:  fmul contract float
; CHECK-NEXT:  fmul float
define float @precise(float %x) {
  %a = fmul contract float %x, %x
  %b = fmul float %x, %x
  %result = fadd float %a, %b
  ret float %result
}

; What other operations may write is read again; an unused read goes, and an
; unused atomic stays.
; CHECK-LABEL: @effects(
; CHECK-NEXT:  %a = call i32 @llvm.shader.buffer.load
; CHECK-NEXT:  @llvm.shader.buffer.atomic
; CHECK-NEXT:  %b = call i32 @llvm.shader.buffer.load
; CHECK-NEXT:  add i32 %a, %b
define i32 @effects(target("shader.rwbuffer") %data) {
  %a = call i32 @llvm.shader.buffer.load.i32(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0)
  %old = call i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0, i32 0, i32 1, token none)
  %b = call i32 @llvm.shader.buffer.load.i32(target("shader.rwbuffer") %data, i32 0, i32 0, i32 0)
  %unused = call i32 @llvm.shader.buffer.load.i32(target("shader.rwbuffer") %data, i32 0, i32 0, i32 4)
  %result = add i32 %a, %b
  ret i32 %result
}

; Masks become conditions, and a choice between bits one between floats.
; CHECK-LABEL: @masks(
; CHECK-NEXT:  [[BOTH:%.+]] = and i1 %p, %q
; CHECK-NEXT:  [[R:%.+]] = select {{.*}}i1 [[BOTH]], float 1.0{{.*}}, float 0.0
; CHECK-NEXT:  ret float [[R]]
define float @masks(i1 %p, i1 %q) {
  %a = sext i1 %p to i32
  %b = sext i1 %q to i32
  %both = and i32 %a, %b
  %bits = and i32 %both, 1065353216
  %result = bitcast i32 %bits to float
  ret float %result
}

; CHECK-LABEL: @float_in_a_register(
; CHECK-NOT:   bitcast
; CHECK:       phi float
; CHECK-NOT:   bitcast
; CHECK:       ret float
define float @float_in_a_register(float %step) {
entry:
  br label %loop
loop:
  %bits = phi i32 [ 0, %entry ], [ %next.bits, %loop ]
  %sum = bitcast i32 %bits to float
  %next = fadd float %sum, %step
  %next.bits = bitcast float %next to i32
  %more = fcmp olt float %next, 9.0
  br i1 %more, label %loop, label %end
end:
  ret float %next
}

; CHECK-LABEL: @known_branch(
; CHECK-NOT:   br
; CHECK:       ret i32 2
define i32 @known_branch() {
  %c = icmp ugt i32 1, 2
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %result = phi i32 [ 1, %then ], [ 2, %0 ]
  ret i32 %result
}

; A guard goes only where its operand is known to pass it.
; CHECK-LABEL: @guards(
; CHECK-NEXT:  %small = and i32 %x, 7
; CHECK-NEXT:  %needed = call i32 @llvm.umin.i32(i32 %small, i32 6)
; CHECK-NEXT:  shl i32 %needed, %small
define i32 @guards(i32 %x) {
  %small = and i32 %x, 7
  %count = and i32 %small, 31
  %index = call i32 @llvm.umin.i32(i32 %small, i32 7)
  %needed = call i32 @llvm.umin.i32(i32 %index, i32 6)
  %result = shl i32 %needed, %count
  ret i32 %result
}

; The device decides what a denormal gives, and no fold makes poison.
; CHECK-LABEL: @unfolded(
; CHECK-NEXT:  fmul float 0x36A0000000000000, 2.0
; CHECK-NEXT:  fptoui float -2.0
define i32 @unfolded() {
  %tiny = fmul float 0x36A0000000000000, 2.0
  %wild = fptoui float -2.0 to i32
  %bits = bitcast float %tiny to i32
  %result = add i32 %bits, %wild
  ret i32 %result
}

declare i32 @llvm.shader.buffer.load.i32(target("shader.rwbuffer"), i32, i32, i32)
declare i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer"), i32, i32, i32, i32, i32, token)
