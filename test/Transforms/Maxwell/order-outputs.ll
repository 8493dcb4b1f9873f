; RUN: shader-opt -passes=shader-maxwell-order-outputs %s | FileCheck %s --implicit-check-not='call{{.*}}barrier'

; RUN: sed 's/^read:$/&\n  call void @llvm.shader.output.store.f32.i32(i32 0, i32 0, i32 0, float 3.0, i32 %%id)/' %s > %t.ll
; RUN: not shader-opt -passes=shader-maxwell-order-outputs %t.ll 2>&1 | FileCheck %s --check-prefix=WITHIN
; RUN: sed 's/i32 0, i32 2)$/i32 0, i32 %%id)/' %t.ll | shader-opt -passes=shader-maxwell-order-outputs - -o %t.own.ll
; WITHIN: error: within one conditional or loop, the hull program writes

; A load waits for the stores before it, at a place that all invocations reach.
; A store then waits for that load. Stores do not wait for each other.
; CHECK-LABEL: @main(
; CHECK:       output.store
; CHECK-NEXT:  output.store
; CHECK:       call void @llvm.shader.barrier(
; CHECK-NEXT:  br i1 %first
; CHECK:       done:
; CHECK:       call void @llvm.shader.barrier(
; CHECK-NEXT:  output.store
define void @main() {
entry:
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.f32.i32(i32 0, i32 0, i32 0, float 1.0, i32 %id)
  call void @llvm.shader.output.store.f32.i32(i32 0, i32 0, i32 1, float 2.0, i32 %id)
  %first = icmp eq i32 %id, 0
  br i1 %first, label %read, label %done
read:
  %other = call float @llvm.shader.output.load.f32.i32(i32 0, i32 0, i32 0, i32 2)
  br label %done
done:
  %value = phi float [ %other, %read ], [ 0.0, %entry ]
  call void @llvm.shader.output.store.f32.i32(i32 0, i32 0, i32 0, float %value, i32 %id)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare float @llvm.shader.output.load.f32.i32(i32, i32, i32, i32)
declare void @llvm.shader.output.store.f32.i32(i32, i32, i32, float, i32)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"hull", !"output_vertices", i32 3}
!1 = !{!"builtin", !"invocation_id"}
!2 = !{!"semantic", !"ATTR", !"location", i32 0}
