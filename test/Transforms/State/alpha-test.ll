; The test comes before each return, and a NaN fails it. It reads the output back
; only where the stored value is not at hand.
;
; RUN: shader-opt -passes='shader-alpha-test<alpha-test=less;alpha-ref=0.5>' %s | FileCheck %s
; RUN: shader-opt -passes='shader-alpha-test<alpha-test=always>' %s | FileCheck %s --check-prefix=OFF
; RUN: shader-opt -passes='shader-alpha-test<alpha-test=less;alpha-bits=uniform>' %s | FileCheck %s --check-prefix=BITS

; CHECK-LABEL: stored:
; CHECK:       [[A:%.+]] = extractelement <4 x float> %in, i32 3
; CHECK-NEXT:  [[FAILS:%.+]] = fcmp {{.*}}uge float [[A]], 5.000000e-01
; CHECK-NEXT:  br i1 [[FAILS]]
; CHECK:       call void @llvm.shader.discard()
; CHECK-LABEL: other:
; CHECK-NEXT:  call <4 x float> @llvm.shader.output.load
; CHECK:       call void @llvm.shader.discard()

; OFF-NOT: call void @llvm.shader.discard

; No number of bits makes the shift poison.
; BITS:      [[COUNT:%.+]] = and i32 %{{.+}}, 31
; BITS-NEXT: shl i32 1, [[COUNT]]

define void @main() {
  %in = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> zeroinitializer, token none)
  %c = fcmp olt float %x, 0.0
  br i1 %c, label %stored, label %other
stored:
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %in, token none)
  ret void
other:
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!2 = !{!"location", i32 0}
