; Moves, swizzles and write masks cost no instructions until an operation needs
; the vector, and an operation whose lanes are all alike is scalar.
;
; RUN: shader-opt -O0 %s | FileCheck %s

; CHECK:      [[A:%.+]] = call <4 x float> @llvm.shader.input.load
; CHECK-NEXT: [[B:%.+]] = call <4 x float> @llvm.shader.input.load
; CHECK-NEXT: [[AB:%.+]] = shufflevector <4 x float> [[A]], <4 x float> [[B]], <4 x i32> <i32 3, i32 2, i32 4, i32 4>
; CHECK-NEXT: fsub contract <4 x float> [[A]], [[AB]]
; CHECK-NEXT: [[Y:%.+]] = extractelement <4 x float> [[A]], i32 1
; CHECK-NEXT: call contract float @llvm.shader.fract.f32(float [[Y]])
ps_3_0
dcl_texcoord0 v0
dcl_texcoord1 v1
mov r0, v0.wzyx
mov r0.zw, v1.x
mov r1, r0
add oC0, -r1, v0
frc oC1, v0.y
