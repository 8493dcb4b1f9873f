; A swizzled target grows to four components, and 1 is of the target's type.
;
; RUN: shader-opt -passes='shader-output-swizzle<output-swizzle3=gbar>' %s | FileCheck %s
; RUN: shader-opt -passes='shader-output-swizzle<output-swizzle3=rgba;output-swizzle0=0000>' %s | FileCheck %s --check-prefix=SAME

; CHECK: output.store.v4i32(i32 0, i32 0, i32 0, <4 x i32> <i32 6, i32 0, i32 1, i32 5>,
; CHECK: !{!"type", !"u32", !"location", i32 3}

; SAME: output.store.v2i32(i32 0, i32 0, i32 0, <2 x i32> <i32 5, i32 6>,

define void @main() {
  call void @llvm.shader.output.store.v2i32(i32 0, i32 0, i32 0, <2 x i32> <i32 5, i32 6>, token none)
  ret void
}

declare void @llvm.shader.output.store.v2i32(i32, i32, i32, <2 x i32>, token)

!shader.interface = !{!0}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"type", !"u32", !"components", i32 2, !"location", i32 3}
