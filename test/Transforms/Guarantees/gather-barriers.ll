; An exit that only some invocations take makes the shader a loop, in which all
; meet at one barrier.
;
; RUN: shader-opt -passes=shader-gather-barriers %s | FileCheck %s
; CHECK:      switch i32
; CHECK-NEXT: i32 0, label
; CHECK-NEXT: i32 1, label
; CHECK-NEXT: ]
; CHECK:      call void @llvm.shader.barrier(i32 2, i32 3, i32 3)
; CHECK-NEXT: and i32
; CHECK-NOT:  call void @llvm.shader.barrier
;
; One that the whole workgroup takes changes nothing.
; RUN: sed s/local_invocation_i[d]/workgroup_id/ %s | shader-opt -passes=shader-gather-barriers - | FileCheck %s --check-prefix=UNIFORM
; UNIFORM-NOT: switch
; UNIFORM:     call void @llvm.shader.barrier(i32 2, i32 3, i32 1)

define void @main() {
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %done = icmp ugt i32 %id, 2
  br i1 %done, label %exit, label %work
work:
  call void @llvm.shader.barrier(i32 2, i32 3, i32 1)
  br label %exit
exit:
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare void @llvm.shader.barrier(i32, i32, i32)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 64, i32 1, i32 1}}
!1 = !{!"builtin", !"local_invocation_id"}
