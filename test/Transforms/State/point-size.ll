; A shader without a point size gets the state's, within the bounds that are set.
;
; RUN: shader-opt -passes='shader-point-size<point-size=spec:0;point-size-max=8>' %s | FileCheck %s --implicit-check-not=maximumnum
; RUN: shader-opt -passes=shader-point-size %s | FileCheck %s --check-prefix=OFF

; CHECK:      [[SIZE:%.+]] = call {{.*}}@llvm.shader.spec.constant.f32(i32 0)
; CHECK-NEXT: [[CLAMPED:%.+]] = call {{.*}}minimumnum.f32(float [[SIZE]], float 8.0
; CHECK-NEXT: output.store.f32(i32 1, i32 0, i32 0, float [[CLAMPED]],
; CHECK:      !"builtin", !"point_size"

; OFF-NOT: point_size

define void @main() {
  %in = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %in, token none)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"location", i32 0}
!2 = !{!"builtin", !"position"}
