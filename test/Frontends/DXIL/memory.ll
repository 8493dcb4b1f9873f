; No access leaves its array, where LLVM would delete it or what follows it.
;
; RUN: %complete %s | shader-opt -O0 - | FileCheck %s --implicit-check-not=inbounds --implicit-check-not=seq_cst

; CHECK-DAG: @shared = external addrspace(3) global [16 x i32]
; CHECK-DAG: @dx = {{.*}} constant [4 x i32] [i32 1, i32 2, i32 3, i32 0]
; CHECK-DAG: @unset = internal global i32 0
@"\01?shared@@3PAIA" = external addrspace(3) global [16 x i32]
@dx.icb = internal addrspace(5) constant [3 x i32] [i32 1, i32 2, i32 3]
@unset = internal global i32 undef

; CHECK: [[N:%.+]] = load i32, ptr @unset
%n = load i32, ptr @unset
%local = alloca [5 x i32]

; CHECK: [[IN:%.+]] = icmp ult i32 [[N]], 5
; CHECK: br i1 [[IN]]
; CHECK: getelementptr [5 x i32], ptr %{{.+}}, i32 0, i32 [[N]]
%element = getelementptr inbounds [5 x i32], ptr %local, i32 0, i32 %n
store i32 1, ptr %element

; CHECK-NOT: store i32 2
%past = getelementptr inbounds [5 x i32], ptr %local, i32 0, i32 -1
store i32 2, ptr %past

; A shader that was converted from DXBC has its constants in a space of their own.
; CHECK: [[I:%.+]] = call i32 @llvm.umin.i32(i32 [[N]], i32 3)
; CHECK: getelementptr [4 x i32], ptr @dx, i32 0, i32 [[I]]
%entry = getelementptr [3 x i32], ptr addrspace(5) @dx.icb, i32 0, i32 %n
%constant = load i32, ptr addrspace(5) %entry

; CHECK: icmp ult i32 [[N]], 16
; CHECK: [[WORD:%.+]] = getelementptr [16 x i32], ptr addrspace(3) @shared, i32 0, i32 [[N]]
; CHECK: @llvm.shader.shared.atomic.{{.*}}(ptr addrspace(3) [[WORD]]
%word = getelementptr [16 x i32], ptr addrspace(3) @"\01?shared@@3PAIA", i32 0, i32 %n
%old = atomicrmw add ptr addrspace(3) %word, i32 %constant seq_cst

; An index that is known to fit needs no guard.
; CHECK:      [[ID:%.+]] = shl i32 %{{.+}}, 2
; CHECK-NEXT: getelementptr [16 x i32], ptr addrspace(3) @shared, i32 0, i32 [[ID]]
%thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
%fourth = shl i32 %thread, 2
%own = getelementptr [16 x i32], ptr addrspace(3) @"\01?shared@@3PAIA", i32 0, i32 %fourth
store i32 %old, ptr addrspace(3) %own
