; No address makes poison or reads outside a table, and the buffer has every
; register that one may reach.
;
; RUN: shader-opt -O0 %s | FileCheck %s

; CHECK: @def_places = internal constant [7 x i32] [i32 1, i32 2, i32 3, i32 4, i32 0, i32 5, i32 0]
; CHECK:      [[CLAMPED:%.+]] = call {{.*}}nclamp.f32(float %{{.+}}, float -3.276800e+04, float 3.276700e+04)
; CHECK-NEXT: [[WHOLE:%.+]] = call {{.*}}roundeven.f32(float [[CLAMPED]])
; CHECK-NEXT: [[A0:%.+]] = fptosi float [[WHOLE]] to i32
; CHECK:      @llvm.shader.buffer.load{{.*}}, i32 [[A0]], i32 16, i32 48)
; CHECK-NEXT: [[REGISTER:%.+]] = add i32 [[A0]], -7
; CHECK-NEXT: [[PLACE:%.+]] = call i32 @llvm.umin.i32(i32 [[REGISTER]], i32 6)
; CHECK-NEXT: getelementptr i32, ptr @def_places, i32 [[PLACE]]
; CHECK: !"slot", !"c", !"size", i32 4096
vs_2_0
def c10, 1, 1, 1, 1
def c11, 2, 2, 2, 2
def c12, 3, 3, 3, 3
def c13, 4, 4, 4, 4
def c15, 5, 5, 5, 5
dcl_position v0
mova a0.x, v0.x
mov oPos, c3[a0.x]
