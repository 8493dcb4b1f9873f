; RUN: shader-opt -passes=shader-flatten-variables %s | FileCheck %s
; RUN: sed 's/^;ESCAPE//' %s | not shader-opt -passes=shader-flatten-variables - 2>&1 | FileCheck %s --check-prefix=ESCAPE
; RUN: sed 's/^;HUGE//' %s | not shader-opt -passes=shader-flatten-variables - 2>&1 | FileCheck %s --check-prefix=HUGE

; ESCAPE: error: unsupported instruction 'ptrtoint' on ptr
; HUGE: error: a variable is larger than the limit of 16777216 bytes

target datalayout = "e-p:32:32-i64:64-n32"

; CHECK: @table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
; CHECK: @vectors = global [4 x <4 x float>] zeroinitializer
; CHECK: @mixed = external addrspace(3) global [16 x i32]
; CHECK: @sized = external addrspace(3) global [32 x float]
@table = constant [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]]
@vectors = global [2 x [2 x <4 x float>]] zeroinitializer
@mixed = external addrspace(3) global [8 x { float, i16 }]
@sized = external addrspace(3) global [8 x [4 x float]]

define void @main() {
  %i = call i32 @llvm.shader.spec.constant.i32(i32 0)
;ESCAPE  %number = ptrtoint ptr @table to i32
;HUGE  %huge = alloca [5000000 x i32]

; Indices become one, with no detour through bytes.
; CHECK:      [[ROW:%.+]] = mul i32 %i, 2
; CHECK-NEXT: [[INDEX:%.+]] = add i32 [[ROW]], 1
; CHECK-NEXT: [[P:%.+]] = getelementptr [4 x i32], ptr @table, i32 0, i32 [[INDEX]]
; CHECK-NEXT: [[J:%.+]] = load i32, ptr [[P]]
  %entry = getelementptr [2 x [2 x i32]], ptr @table, i32 0, i32 %i, i32 1
  %j = load i32, ptr %entry

; CHECK: store <4 x float> splat
  %vector = getelementptr [2 x [2 x <4 x float>]], ptr @vectors, i32 0, i32 1, i32 %j
  store <4 x float> splat (float 1.0), ptr %vector

; Another invocation may be writing the rest of the word.
; CHECK: @llvm.shader.shared.atomic{{.+}}, i32 1, i32 -65536, token none)
; CHECK: @llvm.shader.shared.atomic{{.+}}, i32 2, i32 7, token none)
  %short = getelementptr { float, i16 }, ptr addrspace(3) @mixed, i32 %i, i32 1
  store i16 7, ptr addrspace(3) %short
  %first = load float, ptr addrspace(3) @mixed

; The true length is not known, so an index past the default one stays.
; CHECK: getelementptr [32 x float], ptr addrspace(3) @sized, i32 0, i32 40
  store float %first, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @sized, i32 160)
  ret void
}

declare i32 @llvm.shader.spec.constant.i32(i32)

; CHECK: !"scale", i32 4
!shader.interface = !{!0}
!shader.spec_constants = !{!1}
!shader.specialized_arrays = !{!2}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"default", i64 8}
!2 = !{!"variable", !"sized", !"constants", !{i32 0}}
