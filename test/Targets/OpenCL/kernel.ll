; REQUIRES: target-opencl, llvm-spirv
; RUN: shader-opt --target=opencl %s -o %t.spv --reflect=%t.json
; RUN: spirv-val --target-env opencl2.2 %t.spv
; RUN: shader-opt --target=opencl -S %s -o %t.txt
; RUN: spirv-as %t.txt -o %t.again.spv
; RUN: FileCheck %s < %t.txt
; RUN: FileCheck %s --check-prefix=JSON < %t.json

; The unused u0 takes no argument, and each element of u1 takes two.
; JSON-NOT: "u0"
; JSON: "slot": "u1"
; JSON: "argument": 0
; JSON: "slot": "u3"
; JSON: "argument": 4

; CHECK: OpEntryPoint Kernel %{{.+}} "main"
; CHECK: OpExecutionMode %{{.+}} LocalSize 8 2 1
; CHECK: OpDecorate %{{.+}} SpecId 5
; CHECK: OpTypeFunction %void [[P:%_ptr_CrossWorkgroup_[a-z]+]] %uint [[P]] %uint [[P]] %uint{{$}}
; CHECK: OpExtInst %float %{{.+}} rsqrt

; An access past the buffer's size does not happen.
; CHECK:      [[INSIDE:%.+]] = OpULessThanEqual
; CHECK-NEXT: OpBranchConditional [[INSIDE]]
; CHECK:      OpAtomicCompareExchange

define void @main() {
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %a = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 %id, i1 true)
  %b = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 2, i32 0, i1 false)
  %k = call i32 @llvm.shader.spec.constant.i32(i32 0)
  %x = call float @llvm.shader.buffer.load.f32.rwbuffer(target("shader.rwbuffer") %a, i32 %k, i32 4, i32 0)
  %y = call float @llvm.shader.rsqrt.f32(float %x)
  %old = call float @llvm.shader.buffer.atomic.f32(target("shader.rwbuffer") %b, i32 0, i32 0, i32 0, i32 12, float %y, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare i32 @llvm.shader.spec.constant.i32(i32)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare float @llvm.shader.buffer.load.f32.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare float @llvm.shader.buffer.atomic.f32(target("shader.rwbuffer"), i32, i32, i32, i32, float, token)
declare float @llvm.shader.rsqrt.f32(float)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2, !3, !4}
!shader.spec_constants = !{!5}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 8, i32 2, i32 1}}
!1 = !{!"builtin", !"local_invocation_index"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
!3 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 1, !"writable", i1 true, !"is_array", i1 true, !"count", i32 2}
!4 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 3, !"writable", i1 true}
!5 = !{!"id", i32 5}
