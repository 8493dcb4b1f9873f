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

; CHECK-LABEL: @passed_lanes(
; CHECK-NEXT:  [[V:%.+]] = shufflevector <4 x float> %a, <4 x float> poison, <2 x i32> <i32 2, i32 1>
; CHECK-NEXT:  ret <2 x float> [[V]]
define <2 x float> @passed_lanes(<4 x float> %a, <4 x float> %b, float %w) {
  %mixed = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 1, i32 2, i32 4, i32 5>
  %whole = insertelement <4 x float> %mixed, float %w, i32 3
  %part = shufflevector <4 x float> %whole, <4 x float> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x float> %part
}

; Counts that add up to the width stay apart, since one such shift is poison.
; CHECK-LABEL: @shifts(
; CHECK-NEXT:  [[A:%.+]] = lshr i32 %x, 5
; CHECK-NEXT:  lshr i32 [[A]], 27
define i32 @shifts(i32 %x) {
  %aligned = and i32 %x, -4
  %words = lshr i32 %aligned, 2
  %rows = lshr i32 %words, 3
  %none = lshr i32 %rows, 27
  ret i32 %none
}

; NClamp is undefined for bounds in the wrong order.
; CHECK-LABEL: @clamps(
; CHECK-NEXT:  @llvm.shader.nclamp.f32(float %x, float 1.0{{.*}}, float 2.0
; CHECK-NEXT:  @llvm.maximumnum
; CHECK-NEXT:  @llvm.minimumnum
define float @clamps(float %x) {
  %a = call float @llvm.maximumnum.f32(float %x, float 1.0)
  %b = call float @llvm.minimumnum.f32(float %a, float 2.0)
  %c = call float @llvm.maximumnum.f32(float %b, float 4.0)
  %d = call float @llvm.minimumnum.f32(float %c, float 3.0)
  ret float %d
}

; CHECK-LABEL: @empty_if(
; CHECK-NOT:   br
; CHECK:       select i1 %c, i32 %x, i32 7
define i32 @empty_if(i1 %c, i32 %x) {
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %result = phi i32 [ 7, %0 ], [ %x, %then ]
  ret i32 %result
}

; CHECK-LABEL: @dead_cycle(
; CHECK-NOT:   sum
; CHECK:       %i = phi
; CHECK-NOT:   sum
; CHECK:       ret i32 %next
define i32 @dead_cycle(i32 %n) {
  br label %loop
loop:
  %sum = phi i32 [ 0, %0 ], [ %sum.next, %loop ]
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %sum.next = add i32 %sum, %i
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}

; CHECK-LABEL: @overwritten_vector(
; CHECK-NOT:   fmul
; CHECK:       insertelement <2 x float> poison, float %x, i32 0
define <2 x float> @overwritten_vector(<2 x float> %v, float %x, float %y) {
  %dead = fmul <2 x float> %v, %v
  %a = insertelement <2 x float> %dead, float %x, i32 0
  %b = insertelement <2 x float> %a, float %y, i32 1
  ret <2 x float> %b
}

; CHECK-LABEL: @overwritten_lane(
; CHECK-NEXT:  insertelement <4 x float> %v, float %y, i32 2
; CHECK-NEXT:  ret
define <4 x float> @overwritten_lane(<4 x float> %v, float %x, float %y) {
  %dead = fmul float %x, %x
  %a = insertelement <4 x float> %v, float %dead, i32 2
  %b = insertelement <4 x float> %a, float %y, i32 2
  ret <4 x float> %b
}
