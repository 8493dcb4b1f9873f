; RUN: shader-opt -passes=shader-insert-barriers %s | FileCheck %s --implicit-check-not='call void @llvm.shader.barrier'
; RUN: shader-opt -passes='shader-insert-barriers<uav>' %s | not grep barrier\(
; RUN: not shader-opt -passes='shader-insert-barriers<all>' %s 2>&1 | FileCheck %s --check-prefix=PARAMETER
; RUN: shader-opt -passes=shader-insert-barriers -pass-remarks-missed=barriers -disable-output %s 2>&1 | FileCheck %s --check-prefix=REMARK
; REMARK-COUNT-2: added a barrier, since an access depends on an earlier one
; REMARK: added a barrier for the wave alone
; PARAMETER: 'all' is neither shared nor uav

@a = external addrspace(3) global [64 x i32]
@b = external addrspace(3) global i32

define void @main() {
start:
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %other = xor i32 %id, 1
  %own = getelementptr [64 x i32], ptr addrspace(3) @a, i32 0, i32 %id
  %neighbour = getelementptr [64 x i32], ptr addrspace(3) @a, i32 0, i32 %other

; A load of another variable, and a second load, need no barrier.
; CHECK:      %unrelated = load
; CHECK-NEXT: call void @llvm.shader.barrier(i32 [[#GROUP:]],
; CHECK-NEXT: %x = load
  store i32 %id, ptr addrspace(3) %own
  %unrelated = load i32, ptr addrspace(3) @b
  %x = load i32, ptr addrspace(3) %neighbour
  %y = load i32, ptr addrspace(3) %own

; The group waits before a branch that only some invocations take, and only the wave waits inside it.
; CHECK:      call void @llvm.shader.barrier(i32 [[#GROUP]],
; CHECK-NEXT: br i1 %few
; CHECK:      store i32 %x
; CHECK-NEXT: call void @llvm.shader.barrier(i32 [[#GROUP-1]],
; CHECK-NEXT: %z = load
  %few = icmp ult i32 %id, 4
  br i1 %few, label %some, label %end

some:
  store i32 %x, ptr addrspace(3) %own
  %z = load i32, ptr addrspace(3) %neighbour
  br label %end

end:
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)

!shader.inputs = !{!1}
!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 64, i32 1, i32 1}}
!1 = !{!"builtin", !"local_invocation_index"}
