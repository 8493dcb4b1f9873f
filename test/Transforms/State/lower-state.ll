; State that the shader reads becomes a constant, specialization constants or a
; load at its fixed offset.
;
; RUN: shader-opt -passes=shader-lower-state %s | FileCheck %s --check-prefix=DEFAULT --implicit-check-not=shader.states
; RUN: shader-opt -passes='shader-lower-state<sample-count=4;bump-luminance1=0.5/2>' %s | FileCheck %s --check-prefix=FIXED
; RUN: shader-opt -passes='shader-lower-state<bump-luminance=spec:10>' %s | FileCheck %s --check-prefix=SPEC
; RUN: shader-opt --state=fog-end=2 %s | FileCheck %s --check-prefix=KEPT
; RUN: not shader-opt -passes='shader-lower-state<sample-count=spec:3;bump-luminance1=spec:2>' %s 2>&1 | FileCheck %s --check-prefix=CLASH
; RUN: sed 's/!"sample-count"/!"samples"/' %s | not shader-opt -passes=shader-lower-state - 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: sed 's/!"sample-count"/!"fog-end"/' %s | not shader-opt -passes=shader-lower-state - 2>&1 | FileCheck %s --check-prefix=TYPE

; DEFAULT: call i32 @llvm.shader.spec.constant.i32(i32 0)
; DEFAULT: call <2 x float> @llvm.shader.buffer.load{{.*}}, i32 0, i32 0, i32 328)
; DEFAULT: !"slot", !"state", !"size", i32 336
; DEFAULT: !"name", !"bump-luminance1", !"offset", i32 328
; DEFAULT: !"name", !"sample-count", !"id", i32 2046

; KEPT: call i32 @llvm.shader.state.i32(i32 0)
; KEPT: !{!"sample-count"}
; KEPT-NOT: bump-luminance1"}

; FIXED: output.store.i32(i32 0, i32 0, i32 0, i32 4,
; FIXED: <2 x float> <float 5.000000e-01, float 2.000000e+00>

; SPEC: !"name", !"bump-luminance1.x", !"id", i32 12
; SPEC: !"name", !"bump-luminance1.y", !"id", i32 13

; CLASH: error: state 'bump-luminance1.y' cannot be specialization constant 3, which is already 'sample-count'
; UNKNOWN: error: the shader reads the unknown state 'samples'
; TYPE: error: the shader reads the state 'fog-end' as the wrong type

define void @main() {
  %count = call i32 @llvm.shader.state.i32(i32 0)
  call void @llvm.shader.output.store.i32(i32 0, i32 0, i32 0, i32 %count, token none)
  %bump = call <2 x float> @llvm.shader.state.v2f32(i32 1)
  call void @llvm.shader.output.store.v2f32(i32 1, i32 0, i32 0, <2 x float> %bump, token none)
  ret void
}

declare i32 @llvm.shader.state.i32(i32)
declare void @llvm.shader.output.store.i32(i32, i32, i32, i32, token)
declare <2 x float> @llvm.shader.state.v2f32(i32)
declare void @llvm.shader.output.store.v2f32(i32, i32, i32, <2 x float>, token)

!shader.interface = !{!0}
!shader.outputs = !{!1, !2}
!shader.states = !{!3, !4}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"type", !"u32", !"components", i32 1, !"location", i32 0}
!2 = !{!"components", i32 2, !"location", i32 1}
!3 = !{!"sample-count"}
!4 = !{!"bump-luminance1"}
