; RUN: shader-opt -passes=shader-hoist-derivatives --verify-each %s | FileCheck %s

define void @main() {
entry:
  %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %flat = call float @llvm.shader.input.load.f32(i32 1, i32 0, i32 0, token none)
  %divergent = fcmp olt float %x, 0.0
  %uniform = fcmp olt float %flat, 0.0
  br i1 %uniform, label %together, label %head

; A quad takes a branch on a flat input together.
; CHECK-LABEL: together:
; CHECK-NEXT:  %kept = call float @llvm.shader.deriv.x
together:
  %kept = call float @llvm.shader.deriv.x.f32(float %x, i32 0)
  br label %head

; CHECK-LABEL: head:
; CHECK-NEXT:  %y = call float @llvm.shader.input.load
; CHECK-NEXT:  %square = fmul float %y, %y
; CHECK-NEXT:  %slope = call float @llvm.shader.deriv.x
; CHECK-NEXT:  %curvature = call float @llvm.shader.deriv.x
; CHECK-NEXT:  br i1 %divergent
head:
  br i1 %divergent, label %apart, label %joined

; A uniform branch within a divergent one does not bring the quad together.
apart:
  br i1 %uniform, label %nested, label %joined

; CHECK-LABEL: nested:
; CHECK-NEXT:  br label
nested:
  %y = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1, token none)
  %square = fmul float %y, %y
  %slope = call float @llvm.shader.deriv.x.f32(float %square, i32 0)
  %curvature = call float @llvm.shader.deriv.x.f32(float %slope, i32 0)
  br label %joined

; Constants that a divergent branch chooses between make a divergent value.
; CHECK-LABEL: joined:
; CHECK-NEXT:  %count = phi
; CHECK-NEXT:  %after = call float @llvm.shader.deriv.x
; CHECK-NEXT:  %invariant = call float @llvm.shader.deriv.x
joined:
  %count = phi float [ 1.0, %head ], [ 2.0, %apart ], [ 3.0, %nested ]
  %after = call float @llvm.shader.deriv.x.f32(float %x, i32 0)
  br label %loop

; What an iteration computes cannot move.
; CHECK-LABEL: loop:
; CHECK-NEXT:  %i = phi
; CHECK-NEXT:  %varying = call float @llvm.shader.deriv.x
; CHECK-NEXT:  %next = fadd
loop:
  %i = phi float [ 0.0, %joined ], [ %next, %loop ]
  %invariant = call float @llvm.shader.deriv.x.f32(float %x, i32 0)
  %varying = call float @llvm.shader.deriv.x.f32(float %i, i32 0)
  %next = fadd float %i, 1.0
  %again = fcmp olt float %next, %count
  br i1 %again, label %loop, label %exit

; Lanes that return leave the others alone for good.
; CHECK-LABEL: exit:
; CHECK-NEXT:  %late = call float @llvm.shader.deriv.x
exit:
  br i1 %divergent, label %early, label %rest
early:
  ret void
rest:
  %late = call float @llvm.shader.deriv.x.f32(float %x, i32 0)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare float @llvm.shader.deriv.x.f32(float, i32)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!2 = !{!"location", i32 1, !"interpolation", !"flat"}
