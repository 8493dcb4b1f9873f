; Direct3D defines what LLVM leaves open, and drivers may hide a missing guard.
;
; RUN: %complete %s | shader-opt -O0 - | FileCheck %s --implicit-check-not='{{ (nsw|nuw|exact|nnan|ninf|fast|undef)}}'

; CHECK: [[N:%.+]] = load i32, ptr @in
; CHECK: [[L:%.+]] = load i64, ptr @in
; CHECK: [[X:%.+]] = load float, ptr @in
%n = load i32, ptr @in
%l = load i64, ptr @in
%x = load float, ptr @in

; CHECK: [[COUNT:%.+]] = and i32 [[N]], 31
; CHECK: shl i32 3, [[COUNT]]
%shl = shl nsw i32 3, %n
store i32 %shl, ptr @out

; CHECK: [[COUNT:%.+]] = and i64 [[L]], 63
; CHECK: ashr i64 -9, [[COUNT]]
%ashr = ashr exact i64 -9, %l
store i64 %ashr, ptr @out

; DXC masks a count itself, and once is enough.
; CHECK:      [[COUNT:%.+]] = and i32 [[N]], 15
; CHECK-NEXT: lshr i32 [[N]], [[COUNT]]
%masked = and i32 %n, 15
%lshr = lshr i32 %n, %masked
store i32 %lshr, ptr @out

; CHECK: [[ZERO:%.+]] = icmp eq i32 [[N]], 0
; CHECK: [[SAFE:%.+]] = select i1 [[ZERO]], i32 1, i32 [[N]]
; CHECK: [[RESULT:%.+]] = udiv i32 7, [[SAFE]]
; CHECK: select i1 [[ZERO]], i32 -1, i32 [[RESULT]]
%udiv = udiv i32 7, %n
store i32 %udiv, ptr @out

; Neither 0 nor -1 reaches a signed division.
; CHECK: [[NEXT:%.+]] = add i32 [[N]], 1
; CHECK: [[UNSAFE:%.+]] = icmp ule i32 [[NEXT]], 1
; CHECK: [[SAFE:%.+]] = select i1 [[UNSAFE]], i32 1, i32 [[N]]
; CHECK: sdiv i32 -2147483648, [[SAFE]]
%sdiv = sdiv i32 -2147483648, %n
store i32 %sdiv, ptr @out

; CHECK: call i32 @llvm.fptosi.sat.i32.f32(float [[X]])
%signed = fptosi float %x to i32
store i32 %signed, ptr @out

; CHECK: store i32 -1, ptr @out
%huge = fptoui float 1.0e10 to i32
store i32 %huge, ptr @out

; CHECK: store i32 0, ptr @out
store i32 undef, ptr @out

; A bit field ends at the top of its word.
; CHECK: [[WIDTH:%.+]] = and i32 [[N]], 31
; CHECK: [[FITS:%.+]] = call i32 @llvm.umin.i32(i32 [[WIDTH]], i32 4)
; CHECK: @llvm.shader.bit.uextract.i32(i32 [[N]], i32 28, i32 [[FITS]])
%field = call i32 @dx.op.tertiary.i32(i32 52, i32 %n, i32 60, i32 %n)
store i32 %field, ptr @out

; CHECK: @llvm.maximumnum.f32(float [[X]], float 2.0
%max = call float @dx.op.binary.f32(i32 35, float %x, float 2.0)
store float %max, ptr @out

; What lacks `fast` is precise, and so is a call that is marked.
; CHECK: fmul contract float [[X]], 3.0
; CHECK: fmul float [[X]], 5.0
; CHECK: @llvm.fmuladd.f32(float [[X]], float 7.0
; CHECK: [[PRODUCT:%.+]] = fmul float [[X]], 9.0
; CHECK: fadd float [[PRODUCT]], [[X]]
%loose = fmul fast float %x, 3.0
store float %loose, ptr @out
%exact = fmul float %x, 5.0
store float %exact, ptr @out
%mad = call float @dx.op.tertiary.f32(i32 46, float %x, float 7.0, float %x)
store float %mad, ptr @out
%precise = call float @dx.op.tertiary.f32(i32 46, float %x, float 9.0, float %x), !dx.precise !{i32 1}
store float %precise, ptr @out

; Without native 16-bit types, `half` is only a least precision.
; CHECK: fadd contract float [[X]], 1.0
%half = fptrunc float %x to half
%sum = fadd fast half %half, 1.0
store half %sum, ptr @out
