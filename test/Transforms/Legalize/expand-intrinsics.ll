; The unit tests check the results. This pins the guards that a driver might
; forgive the loss of, and the size of the common cases.
; RUN: shader-opt -passes=shader-expand-intrinsics %s | FileCheck %s
; RUN: sed 's/llvm.sin.f32/llvm.exp10.f32/' %s | not shader-opt -passes=shader-expand-intrinsics - 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; UNKNOWN: error: unsupported call of 'llvm.exp10.f32'

; CHECK-LABEL: @to_unsigned(
; CHECK-NEXT:  [[RAISED:%.+]] = call float @llvm.maximumnum.f32(float %x, float 0.0
; CHECK-NEXT:  [[PLAIN:%.+]] = fptoui float [[RAISED]] to i32
; CHECK-NEXT:  [[OVER:%.+]] = fcmp oge float %x, 0x41F0000000000000
; CHECK-NEXT:  select i1 [[OVER]], i32 -1, i32 [[PLAIN]]
; CHECK-NEXT:  ret
define i32 @to_unsigned(float %x) {
  %r = call i32 @llvm.fptoui.sat.i32.f32(float %x)
  ret i32 %r
}

; CHECK-LABEL: @to_signed(
; CHECK:       [[NAN:%.+]] = fcmp uno float %x, %x
; CHECK-NEXT:  select i1 [[NAN]], i32 0,
define i32 @to_signed(float %x) {
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %r
}

; No count makes a shift by 32.
; CHECK-LABEL: @rotate(
; CHECK-NEXT:  [[COUNT:%.+]] = and i32 %n, 31
; CHECK-NEXT:  shl i32 %x, [[COUNT]]
; CHECK-NEXT:  [[HALF:%.+]] = lshr i32 %x, 1
; CHECK-NEXT:  [[REST:%.+]] = sub i32 31, [[COUNT]]
; CHECK-NEXT:  lshr i32 [[HALF]], [[REST]]
define i32 @rotate(i32 %x, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @is_finite(
; CHECK-NEXT:  [[ABS:%.+]] = call double @llvm.fabs.f64(double %x)
; CHECK-NEXT:  fcmp olt double [[ABS]], 0x7FF0000000000000
define i1 @is_finite(double %x) {
  %r = call i1 @llvm.is.fpclass.f64(double %x, i32 504)
  ret i1 %r
}

; CHECK-LABEL: @hints_go(
; CHECK-NEXT:  call float @llvm.sin.f32(float %x)
; CHECK-NEXT:  ret
define float @hints_go(i1 %c, float %x) {
  call void @llvm.assume(i1 %c)
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}
