; Which values are written inside the expression that uses them, and which get a variable.

; RUN: shader-opt -O0 %s --env=vulkan1.3 --target=glsl -o %t.comp && %compile-glsl %t.comp -o %t.spv
; RUN: FileCheck %s < %t.comp

@a = external addrspace(3) global float
@b = external addrspace(3) global float
@result = external addrspace(3) global float
@flag = external addrspace(3) global i32

define void @main() {
; A value with one use is folded into it.
; CHECK-LABEL: void main()
; CHECK:       result = (a + 1.0) * b;
  %a0 = load float, ptr addrspace(3) @a
  %b0 = load float, ptr addrspace(3) @b
  %once = fadd contract float %a0, 1.0
  %product = fmul contract float %once, %b0
  store float %product, ptr addrspace(3) @result

; A value with two uses is computed once.
; CHECK-NEXT: float [[TWICE:t[0-9]+]] = a + 2.0;
; CHECK-NEXT: result = [[TWICE]] * [[TWICE]];
  %a1 = load float, ptr addrspace(3) @a
  %twice = fadd contract float %a1, 2.0
  %square = fmul contract float %twice, %twice
  store float %square, ptr addrspace(3) @result

; A load does not move past a store.
; CHECK-NEXT: float [[OLD:t[0-9]+]] = a;
; CHECK-NEXT: a = 3.0;
; CHECK-NEXT: result = [[OLD]];
  %old = load float, ptr addrspace(3) @a
  store float 3.0, ptr addrspace(3) @a
  store float %old, ptr addrspace(3) @result

; Every invocation must run a wave operation, so it stays out of the arms of `?:`.
; CHECK-NEXT: float [[FIRST:t[0-9]+]] = subgroupBroadcastFirst(b);
; CHECK-NEXT: result = flag == 0 ? [[FIRST]] : 4.0;
  %b1 = load float, ptr addrspace(3) @b
  %first = call float @llvm.shader.wave.read.first.f32(float %b1)
  %flag = load i32, ptr addrspace(3) @flag
  %zero = icmp eq i32 %flag, 0
  %chosen = select i1 %zero, float %first, float 4.0
  store float %chosen, ptr addrspace(3) @result

; `precise` may not reach into the arguments of a call, so the argument gets a variable.
; CHECK-NEXT: precise float [[EXACT:t[0-9]+]] = a * 5.0;
; CHECK-NEXT: result = abs([[EXACT]]);
  %a2 = load float, ptr addrspace(3) @a
  %exact = fmul float %a2, 5.0
  %size = call float @llvm.fabs.f32(float %exact)
  store float %size, ptr addrspace(3) @result

; A value does not move into a branch or a loop.
; CHECK-NEXT: float [[OUTSIDE:t[0-9]+]] = b + 6.0;
; CHECK-NEXT: if (
; CHECK-NEXT: result = [[OUTSIDE]];
  %b2 = load float, ptr addrspace(3) @b
  %outside = fadd contract float %b2, 6.0
  %flag1 = load i32, ptr addrspace(3) @flag
  %one = icmp eq i32 %flag1, 1
  br i1 %one, label %then, label %end
then:
  store float %outside, ptr addrspace(3) @result
  br label %end
end:
  ret void
}

declare float @llvm.shader.wave.read.first.f32(float)

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
