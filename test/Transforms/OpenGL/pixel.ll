; RUN: opt -passes=shader-lower-sample-inputs,shader-split-varying-arrays,shader-verify -S %s \
; RUN:   | FileCheck %s --implicit-check-not='!"sampling"'

define void @main() {
; An input for each sample is interpolated at the current one.
; CHECK:      [[SAMPLE:%.+]] = call i32 @llvm.shader.input.load.i32(i32 2,
; CHECK-NEXT: @llvm.shader.input.interpolate{{.*}}(i32 0, i32 0, i32 0, i32 [[SAMPLE]],
  %shaded = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %row = fptoui float %shaded to i32

; An index chooses among all rows.
; CHECK:      [[FIRST:%.+]] = call float @llvm.shader.input.load.f32(i32 1, i32 0,
; CHECK-NEXT: [[IS:%.+]] = icmp eq i32 %row, 1
; CHECK-NEXT: [[SECOND:%.+]] = call float @llvm.shader.input.load.f32(i32 1, i32 1,
; CHECK-NEXT: select {{.*}}i1 [[IS]], float [[SECOND]], float [[FIRST]]
  %chosen = call float @llvm.shader.input.load.f32(i32 1, i32 %row, i32 0, token none)
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %chosen, token none)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

; CHECK: !"sample_id"
!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!shader.outputs = !{!3}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"semantic", !"COLOR", !"sampling", !"sample"}
!2 = !{!"semantic", !"TEXCOORD", !"rows", i32 2}
!3 = !{!"location", i32 0}
