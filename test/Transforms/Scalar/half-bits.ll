; Halves that are only packed or unpacked by way of floats keep their bits. A float still has to be rounded.
; RUN: shader-opt -passes=shader-simplify %s | FileCheck %s

; CHECK-LABEL: @unpack(
; CHECK-NEXT:  [[PAIR:%.+]] = bitcast i32 %bits to <2 x half>
; CHECK-NEXT:  extractelement <2 x half> [[PAIR]], i32 1
define half @unpack(i32 %bits) {
  %pair = call <2 x float> @llvm.shader.unpack.half2x16(i32 %bits)
  %wide = extractelement <2 x float> %pair, i32 1
  %half = fptrunc float %wide to half
  ret half %half
}

; CHECK-LABEL: @pack(
; CHECK:       [[EXACT:%.+]] = bitcast <2 x half> {{%.+}} to i32
; CHECK:       %rounded = call
; CHECK-NEXT:  add i32 [[EXACT]], %rounded
define i32 @pack(half %h, float %f) {
  %wide = fpext half %h to float
  %one = insertelement <2 x float> zeroinitializer, float %wide, i32 0
  %exact = call i32 @llvm.shader.pack.half2x16(<2 x float> %one)
  %two = insertelement <2 x float> %one, float %f, i32 1
  %rounded = call i32 @llvm.shader.pack.half2x16(<2 x float> %two)
  %both = add i32 %exact, %rounded
  ret i32 %both
}

define void @main() {
  ret void
}

declare i32 @llvm.shader.pack.half2x16(<2 x float>)
declare <2 x float> @llvm.shader.unpack.half2x16(i32)

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
