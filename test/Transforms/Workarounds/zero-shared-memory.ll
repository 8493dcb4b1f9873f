; RUN: shader-opt -passes=shader-zero-shared-memory %s | FileCheck %s --implicit-check-not=store

@exact = external addrspace(3) global [64 x i32]
@long = external addrspace(3) global [200 x float]
@unused = external addrspace(3) global i32

; An array with one element for each invocation needs no branch.
; CHECK:      [[ID:%.+]] = call i32 @llvm.shader.input.load
; CHECK-NOT:  br
; CHECK:      store i32 0,

; Three rounds clear 192 elements, and 8 invocations clear the rest.
; CHECK:      [[ROUND:%.+]] = phi i32 [ 0,
; CHECK-NEXT: add i32 [[ID]], [[ROUND]]
; CHECK:      store float 0.0
; CHECK-NEXT: [[NEXT:%.+]] = add i32 [[ROUND]], 64
; CHECK-NEXT: icmp ult i32 [[NEXT]], 192
; CHECK:      icmp ult i32 [[ID]], 8
; CHECK:      add i32 [[ID]], 192
; CHECK:      br i1
; CHECK:      store float 0.0
; CHECK:      call void @llvm.shader.barrier
; CHECK-NEXT: %x = load
define void @main() {
  %x = load i32, ptr addrspace(3) @exact
  %y = load float, ptr addrspace(3) @long
  ret void
}

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 8, i32 8, i32 1}}
