; RUN: shader-opt -passes=shader-legalize-buffers %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-n32"

@index = global [4 x i32] zeroinitializer

define void @main() {
  %i = load i32, ptr @index
  %uniform = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %storage = call target("shader.buffer") @llvm.shader.handle.buffer(i32 1, i32 0, i1 false)

; A vector that crosses into the next row is two loads.
; CHECK: call float @llvm.shader.buffer.load.{{.+}} %uniform, i32 %i, i32 16, i32 12)
; CHECK: call <2 x float> @llvm.shader.buffer.load.{{.+}} %uniform, i32 %i, i32 16, i32 16)
  %crossing = call <3 x float> @llvm.shader.buffer.load.v3f32.buffer(target("shader.buffer") %uniform, i32 %i, i32 16, i32 12)
  store <3 x float> %crossing, ptr @index

; A storage buffer has no rows.
; CHECK: call <3 x float> @llvm.shader.buffer.load.{{.+}} %storage, i32 %i, i32 16, i32 12)
  %anywhere = call <3 x float> @llvm.shader.buffer.load.v3f32.buffer(target("shader.buffer") %storage, i32 %i, i32 16, i32 12)
  store <3 x float> %anywhere, ptr @index

; A double comes from two words, with no i64 in between.
; CHECK: [[WORDS:%.+]] = call <2 x i32> @llvm.shader.buffer.load.{{.+}} %uniform, i32 %i, i32 16, i32 8)
; CHECK: bitcast <2 x i32> [[WORDS]] to double
  %double = call double @llvm.shader.buffer.load.f64.buffer(target("shader.buffer") %uniform, i32 %i, i32 16, i32 8)
  store double %double, ptr @index

; Which half of a word this is depends on the index.
; CHECK:      [[WORD:%.+]] = call i32 @llvm.shader.buffer.load.{{.+}} %uniform, i32 %{{.+}}, i32 4, i32 0)
; CHECK:      [[LOW:%.+]] = lshr i32 [[WORD]], %
; CHECK-NEXT: bitcast i32 [[LOW]] to <2 x half>
  %half = call half @llvm.shader.buffer.load.f16.buffer(target("shader.buffer") %uniform, i32 %i, i32 2, i32 0)
  store half %half, ptr @index

; CHECK:      [[PLAIN:%.+]] = call float @llvm.shader.buffer.load.{{.+}} %storage, i32 %i, i32 4, i32 0)
; CHECK-NEXT: select i1 true, float [[PLAIN]], float 1.0
  %sparse = call { float, i32 } @llvm.shader.buffer.load.sparse(target("shader.buffer") %storage, i32 %i, i32 4, i32 0)
  %value = extractvalue { float, i32 } %sparse, 0
  %status = extractvalue { float, i32 } %sparse, 1
  %resident = call i1 @llvm.shader.is.resident(i32 %status)
  %result = select i1 %resident, float %value, float 1.0
  store float %result, ptr @index
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare <3 x float> @llvm.shader.buffer.load.v3f32.buffer(target("shader.buffer"), i32, i32, i32)
declare double @llvm.shader.buffer.load.f64.buffer(target("shader.buffer"), i32, i32, i32)
declare half @llvm.shader.buffer.load.f16.buffer(target("shader.buffer"), i32, i32, i32)
declare { float, i32 } @llvm.shader.buffer.load.sparse(target("shader.buffer"), i32, i32, i32)
declare i1 @llvm.shader.is.resident(i32)

!shader.interface = !{!0}
!shader.resources = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"uniform_buffer"}
!2 = !{!"descriptor", !"storage_buffer"}
