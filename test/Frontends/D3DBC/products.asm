; Zero times anything is zero: a factor that may be infinite or NaN is zeroed
; where the other is zero, and no other factor is.
;
; RUN: shader-opt -O0 %s | FileCheck %s --check-prefix=WHOLE
; RUN: shader-opt -passes=shader-expand-operations %s | FileCheck %s
; RUN: shader-opt -O0 --d3d9-float=fast %s | FileCheck %s --check-prefix=FAST --implicit-check-not=select

ps_3_0
def c0, 2, 3, 4, 5
dcl_texcoord0 v0
dcl_texcoord1 v1

; CHECK:      [[A:%.+]] = call <4 x float> @llvm.shader.input.load
; CHECK-NEXT: [[B:%.+]] = call <4 x float> @llvm.shader.input.load
; CHECK-NEXT: [[BZ:%.+]] = fcmp {{.*}}oeq <4 x float> [[B]], zeroinitializer
; CHECK-NEXT: [[SA:%.+]] = select {{.*}}[[BZ]], <4 x float> zeroinitializer, <4 x float> [[A]]
; CHECK-NEXT: [[AZ:%.+]] = fcmp {{.*}}oeq <4 x float> [[A]], zeroinitializer
; CHECK-NEXT: [[SB:%.+]] = select {{.*}}[[AZ]], <4 x float> zeroinitializer, <4 x float> [[B]]
; CHECK-NEXT: fmul contract <4 x float> [[SA]], [[SB]]
; WHOLE: call contract <4 x float> @llvm.shader.legacy.mul
; FAST: fmul contract <4 x float>
mul oC0, v0, v1

; A square, and a product with a constant that has no zero, need no test.
; CHECK-NEXT: fmul contract <4 x float> [[A]], [[A]]
; CHECK-NEXT: fmul contract <4 x float> [[A]], <float 2.0
mul oC1, v0, v0
mul oC2, v0, c0

; A saturated factor is finite.
; CHECK-NEXT: [[S:%.+]] = call {{.*}}nclamp
; CHECK-NEXT: [[SZ:%.+]] = fcmp {{.*}}oeq <4 x float> [[S]], zeroinitializer
; CHECK-NEXT: [[G:%.+]] = select {{.*}}[[SZ]], <4 x float> zeroinitializer, <4 x float> [[B]]
; CHECK-NEXT: fmul contract <4 x float> [[S]], [[G]]
mov_sat r0, v0
mul oC3, r0, v1
