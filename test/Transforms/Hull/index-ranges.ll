; RUN: shader-opt -passes=shader-lower-index-ranges %s | FileCheck %s --implicit-check-not='call {{.*}}.range.'
; RUN: sed 's/<i32 1, i32 0, i32 2>/<i32 9, i32 0, i32 2>/' %s \
; RUN:   | not shader-opt -passes=shader-lower-index-ranges - 2>&1 | FileCheck %s --check-prefix=BAD

; BAD: error: an index range must be a constant table of 32-bit varyings

; A float, nothing, and an integer.
@apart = internal constant [3 x <3 x i32>] [<3 x i32> <i32 0, i32 0, i32 1>, <3 x i32> <i32 -1, i32 0, i32 0>, <3 x i32> <i32 1, i32 0, i32 2>]
@rows = internal constant [2 x <3 x i32>] [<3 x i32> <i32 2, i32 1, i32 0>, <3 x i32> <i32 2, i32 2, i32 0>]

; Inputs are copied once, with a zero for an index past the end.
; CHECK-LABEL: define void @main()
; CHECK-NEXT:  [[COPY:%.+]] = alloca [4 x float]
; CHECK-NEXT:  call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1,
; CHECK:       store float 0.0
; CHECK:       call i32 @llvm.shader.input.load.i32(i32 1, i32 0, i32 2,
define void @main() {
  ; CHECK:      %i = call
  %i = call i32 @llvm.shader.input.load.i32(i32 1, i32 0, i32 0, token none)

  ; CHECK-NEXT: [[N:%.+]] = call i32 @llvm.umin.i32(i32 %i, i32 3)
  ; CHECK-NEXT: [[P:%.+]] = getelementptr [4 x float], ptr [[COPY]], i32 0, i32 [[N]]
  ; CHECK-NEXT: [[A:%.+]] = load float, ptr [[P]]
  %a = call float @llvm.shader.range.load.f32.p0(ptr @apart, i1 false, i32 %i, token none)

  ; CHECK-NEXT: [[B:%.+]] = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1,
  %b = call float @llvm.shader.range.load.f32.p0(ptr @apart, i1 false, i32 0, token none)

  ; The rows of one varying are an array already.
  ; CHECK-NEXT: %bit = and
  ; CHECK-NEXT: [[ROW:%.+]] = add i32 %bit, 1
  ; CHECK-NEXT: @llvm.shader.output.store.f32(i32 2, i32 [[ROW]], i32 0, float [[A]],
  %bit = and i32 %i, 1
  call void @llvm.shader.range.store.p0.f32(ptr @rows, i32 %bit, float %a, token none)

  ; A store past the end is dropped.
  call void @llvm.shader.range.store.p0.f32(ptr @rows, i32 2, float %a, token none)

  ; CHECK-NEXT: switch i32 %i
  ; CHECK-NEXT:   i32 0, label
  ; CHECK-NEXT:   i32 2, label
  ; CHECK:      @llvm.shader.output.store.f32(i32 0, i32 0, i32 1, float [[B]],
  ; CHECK:      [[BITS:%.+]] = bitcast float [[B]] to i32
  ; CHECK-NEXT: @llvm.shader.output.store.i32(i32 1, i32 0, i32 2, i32 [[BITS]],
  call void @llvm.shader.range.store.p0.f32(ptr @apart, i32 %i, float %b, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare float @llvm.shader.range.load.f32.p0(ptr, i1, i32, token)
declare void @llvm.shader.range.store.p0.f32(ptr, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!shader.outputs = !{!1, !2, !3}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"location", i32 0}
!2 = !{!"type", !"u32", !"location", i32 1}
!3 = !{!"builtin", !"clip_distance", !"rows", i32 3}
