target datalayout = "e-p:32:32-i64:64-n32"

; Function Attrs: convergent
define void @main() #0 {
  %1 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)
  %2 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %3 = call <3 x i32> @llvm.shader.input.load.v3i32(i32 0, i32 0, i32 0, token none)
  %4 = extractelement <3 x i32> %3, i32 0
  %5 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 2, i32 0, i1 false)
  %6 = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %2, i32 %4, i32 4, i32 0)
  %7 = and i32 %6, 1
  %8 = icmp eq i32 %7, 0
  br i1 %8, label %13, label %9

9:                                                ; preds = %0
  %10 = call i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer") %5, i32 0, i32 4, i32 0, i32 0, i32 1, token none)
  %11 = insertelement <2 x i32> poison, i32 %4, i32 0
  %12 = insertelement <2 x i32> %11, i32 %6, i32 1
  call void @llvm.shader.buffer.store.v2i32(target("shader.rwbuffer") %1, i32 %10, i32 8, i32 0, <2 x i32> %12)
  br label %13

13:                                               ; preds = %9, %0
  ret void
}

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 immarg, i32, i1 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.buffer") @llvm.shader.handle.buffer(i32 immarg, i32, i1 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare <3 x i32> @llvm.shader.input.load.v3i32(i32 immarg, i32, i32 immarg, token) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer"), i32, i32 immarg, i32 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer"), i32, i32 immarg, i32 immarg, i32 immarg, i32, token) #2

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare void @llvm.shader.buffer.store.v2i32(target("shader.rwbuffer"), i32, i32 immarg, i32 immarg, <2 x i32>) #2

attributes #0 = { convergent "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #1 = { nomerge nounwind willreturn memory(none) }
attributes #2 = { nomerge nounwind willreturn memory(inaccessiblemem: readwrite) }

!shader.interface = !{!0}
!shader.entry_points = !{!2}
!shader.inputs = !{!3}
!shader.resources = !{!4, !5, !6}

!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !1}
!1 = !{i32 8, i32 1, i32 1}
!2 = !{!"stage", !"compute"}
!3 = !{!"builtin", !"global_invocation_id"}
!4 = !{!"descriptor", !"storage_buffer", !"class", !"t"}
!5 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 1, !"writable", i1 true, !"stride", i32 8, !"counter", i32 2}
!6 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 1, !"writable", i1 true, !"size", i32 4, !"is_counter", i1 true}
