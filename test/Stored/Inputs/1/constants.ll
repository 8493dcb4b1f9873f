target datalayout = "e-p:32:32-i64:64-n32"

@own = external dso_local global [3 x float]
@halves = external addrspace(3) global [8 x float]

; Function Attrs: convergent
define void @main() #0 {
  %1 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %2 = call i32 @llvm.shader.spec.constant.i32(i32 0)
  %3 = call contract float @llvm.shader.spec.constant.f32(i32 1)
  %4 = call i32 @llvm.shader.spec.constant.i32(i32 2)
  %5 = add i32 %2, 1
  %6 = mul i32 %4, 2
  %7 = sub i32 %6, 1
  %8 = call i1 @llvm.shader.spec.constant.i1(i32 3)
  %9 = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  br label %10

10:                                               ; preds = %13, %0
  %11 = phi i32 [ %17, %13 ], [ 0, %0 ]
  %12 = icmp sle i32 %11, %2
  br i1 %12, label %13, label %18

13:                                               ; preds = %10
  %14 = sitofp i32 %11 to float
  %15 = fmul contract float %14, %3
  %16 = getelementptr float, ptr @own, i32 %11
  store float %15, ptr %16, align 4
  %17 = add i32 %11, 1
  br label %10

18:                                               ; preds = %10
  %19 = add i32 %9, %4
  %20 = urem i32 %9, %5
  %21 = getelementptr float, ptr @own, i32 %20
  %22 = load float, ptr %21, align 4
  %23 = getelementptr float, ptr addrspace(3) @halves, i32 %19
  store float %22, ptr addrspace(3) %23, align 4
  call void @llvm.shader.barrier(i32 2, i32 2, i32 2)
  %24 = sub i32 %7, %9
  %25 = getelementptr float, ptr addrspace(3) @halves, i32 %24
  %26 = load float, ptr addrspace(3) %25, align 4
  %27 = sitofp i32 %2 to float
  %28 = fadd contract float %26, %27
  br i1 %8, label %29, label %31

29:                                               ; preds = %18
  %30 = fneg contract float %28
  br label %32

31:                                               ; preds = %18
  br label %32

32:                                               ; preds = %31, %29
  %33 = phi float [ %28, %31 ], [ %30, %29 ]
  call void @llvm.shader.buffer.store.f32(target("shader.rwbuffer") %1, i32 %9, i32 4, i32 0, float %33)
  ret void
}

; Function Attrs: nounwind speculatable willreturn memory(none)
; Unknown intrinsic
declare i32 @llvm.shader.spec.constant.i32(i32 immarg) #1

; Function Attrs: nounwind speculatable willreturn memory(none)
; Unknown intrinsic
declare float @llvm.shader.spec.constant.f32(i32 immarg) #1

; Function Attrs: nounwind speculatable willreturn memory(none)
; Unknown intrinsic
declare i1 @llvm.shader.spec.constant.i1(i32 immarg) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare i32 @llvm.shader.input.load.i32(i32 immarg, i32, i32 immarg, token) #2

; Function Attrs: convergent nomerge nounwind willreturn
; Unknown intrinsic
declare void @llvm.shader.barrier(i32 immarg, i32 immarg, i32 immarg) #3

; Function Attrs: nomerge nounwind willreturn memory(none)
; Unknown intrinsic
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 immarg, i32, i1 immarg) #2

; Function Attrs: nomerge nounwind willreturn memory(inaccessiblemem: readwrite)
; Unknown intrinsic
declare void @llvm.shader.buffer.store.f32(target("shader.rwbuffer"), i32, i32 immarg, i32 immarg, float) #4

attributes #0 = { convergent }
attributes #1 = { nounwind speculatable willreturn memory(none) }
attributes #2 = { nomerge nounwind willreturn memory(none) }
attributes #3 = { convergent nomerge nounwind willreturn }
attributes #4 = { nomerge nounwind willreturn memory(inaccessiblemem: readwrite) }

!shader.interface = !{!0}
!shader.entry_points = !{!3}
!shader.inputs = !{!4}
!shader.resources = !{!5}
!shader.types = !{!6, !7, !8, !11, !12}
!shader.spec_constants = !{!15, !16, !17, !18}
!shader.specialized_arrays = !{!19, !21}

!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !1, !"workgroup_size_constants", !2}
!1 = !{i32 4, i32 1, i32 1}
!2 = !{i32 2, i32 -1, i32 -1}
!3 = !{!"stage", !"compute"}
!4 = !{!"builtin", !"local_invocation_index"}
!5 = !{!"descriptor", !"storage_buffer", !"slot", !"0.0", !"set", i32 0, !"binding", i32 0, !"writable", i1 true, !"layout", i32 4, !"exact_layout", i1 true}
!6 = !{}
!7 = !{!"kind", !"array", !"stride", i32 4, !"element", i32 0, !"length", i32 4}
!8 = !{!"kind", !"struct", !"name", !"Out", !"members", !9}
!9 = !{!10}
!10 = !{!"name", !"results", !"type", i32 1}
!11 = !{!"kind", !"array", !"stride", i32 4, !"element", i32 0}
!12 = !{!"kind", !"struct", !"name", !"Out", !"members", !13}
!13 = !{!14}
!14 = !{!"name", !"results", !"type", i32 3}
!15 = !{!"name", !"extra", !"id", i32 1, !"type", !"i32", !"default", i64 2}
!16 = !{!"name", !"factor", !"id", i32 2, !"type", !"f32", !"default", i64 1069547520}
!17 = !{!"default", i64 4}
!18 = !{!"name", !"negate", !"id", i32 3, !"type", !"bool", !"default", i64 1}
!19 = !{!"variable", !"own", !"constants", !20, !"extra", i32 1}
!20 = !{i32 0}
!21 = !{!"variable", !"halves", !"constants", !22, !"scale", i32 2}
!22 = !{i32 2}
