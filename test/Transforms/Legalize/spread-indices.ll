; RUN: shader-opt -passes=shader-spread-indices %s | FileCheck %s

; CHECK-LABEL: @bounded(
; CHECK-DAG:   [[A:%.+]] = call {{.*}}handle.buffer(i32 0, i32 0, i1 false)
; CHECK-DAG:   [[B:%.+]] = call {{.*}}handle.buffer(i32 0, i32 1, i1 false)
; CHECK-DAG:   buffer.load.i32.buffer({{.*}} [[A]],
; CHECK-DAG:   buffer.load.i32.buffer({{.*}} [[B]],
; CHECK-DAG:   phi i32
define i32 @bounded(i32 %i) {
  %handle = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 %i, i1 true)
  %value = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %handle, i32 0, i32 0, i32 0)
  ret i32 %value
}

; CHECK-LABEL: @uniform(
; CHECK-NEXT:  handle.buffer(i32 0, i32 %i, i1 false)
define i32 @uniform(i32 %i) {
  %handle = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 %i, i1 false)
  %value = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %handle, i32 0, i32 0, i32 0)
  ret i32 %value
}

; CHECK-LABEL: @long(
; CHECK-NEXT:  handle.buffer(i32 1, i32 %i, i1 true)
define i32 @long(i32 %i) {
  %handle = call target("shader.buffer") @llvm.shader.handle.buffer(i32 1, i32 %i, i1 true)
  %value = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %handle, i32 0, i32 0, i32 0)
  ret i32 %value
}

define void @main() {
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer"), i32, i32, i32)

!shader.interface = !{!0}
!shader.resources = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"slot", !"few", !"size", i32 16, !"is_array", i1 true, !"count", i32 2}
!2 = !{!"slot", !"many", !"size", i32 16, !"is_array", i1 true, !"count", i32 65}
