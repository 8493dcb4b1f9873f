; RUN: shader-opt -passes=shader-split-aggregates %s | FileCheck %s

; A matrix is a part like any other.
; CHECK-LABEL: @members(
; CHECK:       join:
; CHECK-NEXT:  [[M:%.+]] = phi [2 x <2 x float>] [ zeroinitializer, %entry ], [ [[SET:%.+]], %then ]
; CHECK-NEXT:  [[COLUMN:%.+]] = extractvalue [2 x <2 x float>] [[M]], 1
; CHECK-NEXT:  ret <2 x float> [[COLUMN]]
define <2 x float> @members(i1 %c, <2 x float> %v) {
entry:
  br i1 %c, label %then, label %join
then:
  %set = insertvalue { i32, [2 x <2 x float>] } zeroinitializer, <2 x float> %v, 1, 1
  br label %join
join:
  %whole = phi { i32, [2 x <2 x float>] } [ zeroinitializer, %entry ], [ %set, %then ]
  %column = extractvalue { i32, [2 x <2 x float>] } %whole, 1, 1
  ret <2 x float> %column
}

; CHECK-LABEL: @choice(
; CHECK-NEXT:  [[R:%.+]] = select i1 %c, i32 %x, i32 4
; CHECK-NEXT:  ret i32 [[R]]
define i32 @choice(i1 %c, i32 %x) {
  %set = insertvalue [2 x i32] [i32 1, i32 2], i32 %x, 1
  %whole = select i1 %c, [2 x i32] %set, [2 x i32] [i32 3, i32 4]
  %r = extractvalue [2 x i32] %whole, 1
  ret i32 %r
}
