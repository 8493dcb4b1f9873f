; RUN: opt -passes=shader-simplify -S %s | FileCheck %s

; A component or a column is traced past any number of insertions into the others.
; CHECK-LABEL: @vector(
; CHECK-NEXT:  [[Y:%.+]] = extractelement <4 x float> %v0, i32 1
; CHECK-NEXT:  fadd float [[Y]], [[Y]]
define float @vector(<4 x float> %v0, float %x) {
  %v1 = insertelement <4 x float> %v0, float %x, i32 0
  %v2 = insertelement <4 x float> %v1, float %x, i32 0
  %v3 = insertelement <4 x float> %v2, float %x, i32 0
  %v4 = insertelement <4 x float> %v3, float %x, i32 0
  %v5 = insertelement <4 x float> %v4, float %x, i32 0
  %v6 = insertelement <4 x float> %v5, float %x, i32 0
  %v7 = insertelement <4 x float> %v6, float %x, i32 0
  %v8 = insertelement <4 x float> %v7, float %x, i32 0
  %v9 = insertelement <4 x float> %v8, float %x, i32 0
  %v10 = insertelement <4 x float> %v9, float %x, i32 0
  %v11 = insertelement <4 x float> %v10, float %x, i32 0
  %v12 = insertelement <4 x float> %v11, float %x, i32 0
  %v13 = insertelement <4 x float> %v12, float %x, i32 0
  %v14 = insertelement <4 x float> %v13, float %x, i32 0
  %v15 = insertelement <4 x float> %v14, float %x, i32 0
  %v16 = insertelement <4 x float> %v15, float %x, i32 0
  %v17 = insertelement <4 x float> %v16, float %x, i32 0
  %v18 = insertelement <4 x float> %v17, float %x, i32 0
  %first = extractelement <4 x float> %v10, i32 1
  %second = extractelement <4 x float> %v18, i32 1
  %sum = fadd float %first, %second
  ret float %sum
}

; CHECK-LABEL: @matrix(
; CHECK-NEXT:  [[COLUMN:%.+]] = extractvalue [2 x <2 x float>] %m0, 1
; CHECK-NEXT:  ret <2 x float> [[COLUMN]]
define <2 x float> @matrix([2 x <2 x float>] %m0, <2 x float> %x) {
  %m1 = insertvalue [2 x <2 x float>] %m0, <2 x float> %x, 0
  %m2 = insertvalue [2 x <2 x float>] %m1, <2 x float> %x, 0
  %m3 = insertvalue [2 x <2 x float>] %m2, <2 x float> %x, 0
  %m4 = insertvalue [2 x <2 x float>] %m3, <2 x float> %x, 0
  %m5 = insertvalue [2 x <2 x float>] %m4, <2 x float> %x, 0
  %m6 = insertvalue [2 x <2 x float>] %m5, <2 x float> %x, 0
  %m7 = insertvalue [2 x <2 x float>] %m6, <2 x float> %x, 0
  %m8 = insertvalue [2 x <2 x float>] %m7, <2 x float> %x, 0
  %m9 = insertvalue [2 x <2 x float>] %m8, <2 x float> %x, 0
  %m10 = insertvalue [2 x <2 x float>] %m9, <2 x float> %x, 0
  %column = extractvalue [2 x <2 x float>] %m10, 1
  ret <2 x float> %column
}
