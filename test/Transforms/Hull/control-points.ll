; RUN: rm -rf %t && split-file %s %t
; RUN: cat %t/phase.ll %t/common.ll | shader-opt -passes=shader-normalize-control-points - | FileCheck %s
; RUN: cat %t/none.ll %t/common.ll | shader-opt -passes=shader-normalize-control-points - \
; RUN:   | FileCheck %s --check-prefix=NONE
; RUN: cat %t/none.ll %t/common.ll | sed 's/"output_vertices", i32 3/"output_vertices", i32 4/' \
; RUN:   | not shader-opt -passes=shader-normalize-control-points - 2>&1 | FileCheck %s --check-prefix=MORE

;--- phase.ll
; The invocation is the instance.
; CHECK-LABEL: define void @main()
; CHECK-NEXT:  [[ID:%.+]] = call range(i32 0, 3) i32 @llvm.shader.input.load.i32(i32 2,
; CHECK-NEXT:  @llvm.shader.output.store.f32.vertex(i32 0, i32 0, i32 0, float 1.0{{.*}}, i32 [[ID]])
; CHECK-NOT:   define
define internal void @points(i32 %id) "shader-control-point-phase" {
  call void @llvm.shader.output.store.f32.vertex(i32 0, i32 0, i32 0, float 1.0, i32 %id)
  ret void
}

;--- none.ll
; Each output is the input at its location, and patch constants are left alone.
; NONE-LABEL: define internal void @fork(
; NONE-NEXT:  call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 0, i32 2)
; NONE-LABEL: define void @main()
; NONE-NEXT:  [[ID:%.+]] = call {{.*}} @llvm.shader.input.load.i32(i32 2,
; NONE-NEXT:  [[V:%.+]] = call float @llvm.shader.input.load.f32.vertex(i32 1, i32 0, i32 0, i32 [[ID]])
; NONE-NEXT:  @llvm.shader.output.store.f32.vertex(i32 0, i32 0, i32 0, float [[V]], i32 [[ID]])
; NONE-NEXT:  ret void

; MORE: error: without a control-point phase, the output B0 is a copy of an input, but no input has its location and type for every control point
define internal void @fork(i32 %id) "shader-patch-phase"="1" {
  %v = call float @llvm.shader.output.load.f32.vertex(i32 0, i32 0, i32 0, i32 2)
  ret void
}

;--- common.ll
define void @main() {
  ret void
}

declare float @llvm.shader.output.load.f32.vertex(i32, i32, i32, i32)
declare void @llvm.shader.output.store.f32.vertex(i32, i32, i32, float, i32)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!shader.outputs = !{!2, !3}
!0 = !{!"version", i32 1, !"stage", !"hull", !"input_vertices", i32 3, !"output_vertices", i32 3}
!1 = !{!"semantic", !"A", !"components", i32 1, !"location", i32 0}
!2 = !{!"semantic", !"B", !"components", i32 1, !"location", i32 1}
!3 = !{!"semantic", !"P", !"components", i32 1, !"location", i32 2, !"rate", !"patch"}
