; RUN: shader-opt -passes=shader-vectorize %s | FileCheck %s
; RUN: opt -passes=shader-vectorize -S %s | FileCheck %s

; Two levels, with the operands of one lane the other way round.
; CHECK-LABEL: @tree(
; CHECK-NEXT:  [[P:%.+]] = fmul contract <2 x float> %a, %b
; CHECK-NEXT:  [[R:%.+]] = call contract <2 x float> @llvm.shader.rsqrt.v2f32(<2 x float> [[P]])
; CHECK-NEXT:  ret <2 x float> [[R]]
define <2 x float> @tree(<2 x float> %a, <2 x float> %b) {
  %a0 = extractelement <2 x float> %a, i32 0
  %a1 = extractelement <2 x float> %a, i32 1
  %b0 = extractelement <2 x float> %b, i32 0
  %b1 = extractelement <2 x float> %b, i32 1
  %p0 = fmul contract float %a0, %b0
  %p1 = fmul contract float %b1, %a1
  %r0 = call contract float @llvm.shader.rsqrt.f32(float %p0)
  %r1 = call contract float @llvm.shader.rsqrt.f32(float %p1)
  %half = insertelement <2 x float> poison, float %r0, i32 0
  %result = insertelement <2 x float> %half, float %r1, i32 1
  ret <2 x float> %result
}

; A precise lane does not join one that may be fused.
; CHECK-LABEL: @precise(
; CHECK:       fmul contract float
; CHECK:       fmul float
define <2 x float> @precise(<2 x float> %a) {
  %a0 = extractelement <2 x float> %a, i32 0
  %a1 = extractelement <2 x float> %a, i32 1
  %p0 = fmul contract float %a0, 2.0
  %p1 = fmul float %a1, 2.0
  %half = insertelement <2 x float> poison, float %p0, i32 0
  %result = insertelement <2 x float> %half, float %p1, i32 1
  ret <2 x float> %result
}

; The second lane needs the first, so they cannot be computed at once.
; CHECK-LABEL: @dependent(
; CHECK-NEXT:  %p0 = add i32 %x, 1
; CHECK-NEXT:  %p1 = add i32 %p0, 1
define <2 x i32> @dependent(i32 %x) {
  %p0 = add i32 %x, 1
  %p1 = add i32 %p0, 1
  %half = insertelement <2 x i32> poison, i32 %p0, i32 0
  %result = insertelement <2 x i32> %half, i32 %p1, i32 1
  ret <2 x i32> %result
}

; CHECK-LABEL: @accumulator(
; CHECK:       [[SUM:%.+]] = phi <2 x float> [ zeroinitializer, %entry ], [ [[NEXT:%.+]], %loop ]
; CHECK-NEXT:  [[NEXT]] = fadd <2 x float> [[SUM]], %step
; CHECK:       ret <2 x float> [[NEXT]]
define <2 x float> @accumulator(<2 x float> %step, i1 %more) {
entry:
  %s0 = extractelement <2 x float> %step, i32 0
  %s1 = extractelement <2 x float> %step, i32 1
  br label %loop
loop:
  %x = phi float [ 0.0, %entry ], [ %x.next, %loop ]
  %y = phi float [ 0.0, %entry ], [ %y.next, %loop ]
  %x.next = fadd float %x, %s0
  %y.next = fadd float %y, %s1
  br i1 %more, label %loop, label %end
end:
  %half = insertelement <2 x float> poison, float %x.next, i32 0
  %result = insertelement <2 x float> %half, float %y.next, i32 1
  ret <2 x float> %result
}

declare float @llvm.shader.rsqrt.f32(float)

; A component of a phi stands right after the last lane. The vector goes before
; it, and so before the pack that has both.
; CHECK-LABEL: @before_component(
; CHECK:       [[P:%.+]] = fmul <2 x float>
; CHECK:       %old = extractelement <2 x float> %phi
; CHECK:       insertelement <3 x float> {{.+}}, float %old
define <3 x float> @before_component(<2 x float> %a, <2 x float> %b) {
entry:
  br label %next
next:
  %phi = phi <2 x float> [ %b, %entry ]
  %a0 = extractelement <2 x float> %a, i32 0
  %a1 = extractelement <2 x float> %a, i32 1
  %p0 = fmul float %a0, 2.0
  %p1 = fmul float %a1, 3.0
  %old = extractelement <2 x float> %phi, i32 0
  %x = insertelement <3 x float> poison, float %p0, i32 0
  %xy = insertelement <3 x float> %x, float %old, i32 1
  %xyz = insertelement <3 x float> %xy, float %p1, i32 2
  ret <3 x float> %xyz
}
