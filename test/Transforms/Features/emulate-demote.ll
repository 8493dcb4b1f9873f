; RUN: opt -passes=shader-emulate-demote,shader-verify -S %s | FileCheck %s

; It runs where the device may lack demote, unless the user says that it has it.
; RUN: %if target-spirv %{ shader-opt %s --target=spirv -S | grep OpDemoteToHelperInvocation %}
; RUN: %if target-spirv %{ shader-opt %s --target=spirv -S --feature=-demote | not grep Demote %}
; RUN: %if target-spirv %{ shader-opt %s --target=spirv -S --env=vulkan1.1 | not grep Demote %}
; RUN: %if target-spirv %{ shader-opt %s -o %t.spv --env=vulkan1.1 --feature=+demote --reflect=- | grep VK_EXT_shader_demote_to_helper_invocation %}
define void @main() {
entry:
  %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %u = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %early, label %derive

; A derivative follows, so this lane goes on.
; CHECK:      early:
; CHECK-NEXT:   store i1 true, ptr [[FLAG:%.+]], align
; CHECK-NEXT:   br label %derive
early:
  call void @llvm.shader.discard()
  br label %derive

; It then counts as a helper, and leaves memory alone.
; CHECK:      derive:
; CHECK:        [[BORN:%.+]] = call i1 @llvm.shader.input.load.i1(
; CHECK-NEXT:   [[MADE:%.+]] = load i1, ptr [[FLAG]]
; CHECK-NEXT:   or i1 [[BORN]], [[MADE]]
; CHECK:        [[DEAD:%.+]] = load i1, ptr [[FLAG]]
; CHECK-NEXT:   [[ALIVE:%.+]] = xor i1 [[DEAD]], true
; CHECK-NEXT:   br i1 [[ALIVE]], label %[[WRITE:.+]], label
; CHECK:      [[WRITE]]:
; CHECK-NEXT:   %old = call i32 @llvm.shader.buffer.atomic
; CHECK:        phi i32 [ %old, %[[WRITE]] ], [ 0, %derive ]
derive:
  %helper = call i1 @llvm.shader.is.helper()
  %n = zext i1 %helper to i32
  %old = call i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer") %u, i32 0, i32 4, i32 0, i32 0, i32 %n, token none)
  %f = bitcast i32 %old to float
  %dx = call float @llvm.shader.deriv.x.f32(float %f, i32 0)
  %steep = fcmp ogt float %dx, 1.0
  br i1 %steep, label %late, label %done

; Nothing needs this lane any more.
; CHECK:      late:
; CHECK-NEXT:   call void @llvm.shader.terminate()
; CHECK-NEXT:   unreachable
late:
  call void @llvm.shader.discard()
  br label %done

; CHECK:      done:
; CHECK-NEXT:   [[GONE:%.+]] = load i1, ptr [[FLAG]]
; CHECK-NEXT:   br i1 [[GONE]], label %[[END:.+]], label
; CHECK:      [[END]]:
; CHECK-NEXT:   call void @llvm.shader.terminate()
done:
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer"), i32, i32, i32, i32, i32, token)
declare float @llvm.shader.deriv.x.f32(float, i32)
declare i1 @llvm.shader.is.helper()
declare void @llvm.shader.discard()

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
