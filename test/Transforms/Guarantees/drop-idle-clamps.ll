; A conversion keeps its clamp unless the float is sure to be a number in range.
; RUN: shader-opt -passes=shader-drop-idle-clamps %s | FileCheck %s

; CHECK:      fptoui float %x to i32
; CHECK-NEXT: call i32 @llvm.fptoui.sat.i32.f32(float %w)
; CHECK:      fptoui float %byte to i32
; CHECK:      call i32 @llvm.fptoui.sat.i32.f32(float %centred)
; CHECK-NEXT: fptosi float %centred to i32
; CHECK:      call i32 @llvm.fptoui.sat.i32.f32(float %huge)
; CHECK:      call i32 @llvm.fptosi.sat.i32.f32(float %nan)
define void @main() {
  %position = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %x = extractelement <4 x float> %position, i32 0
  %w = extractelement <4 x float> %position, i32 3
  call i32 @llvm.fptoui.sat.i32.f32(float %x)
  call i32 @llvm.fptoui.sat.i32.f32(float %w)
  %unit = call float @llvm.shader.nclamp.f32(float %w, float 0.0, float 1.0)
  %byte = call float @llvm.fmuladd.f32(float %unit, float 255.0, float 0.5)
  call i32 @llvm.fptoui.sat.i32.f32(float %byte)
  %centred = fadd float %byte, -128.0
  call i32 @llvm.fptoui.sat.i32.f32(float %centred)
  call i32 @llvm.fptosi.sat.i32.f32(float %centred)
  %huge = fmul float %unit, 4294967296.0
  call i32 @llvm.fptoui.sat.i32.f32(float %huge)
  %nan = fmul float %unit, 0x7FF8000000000000
  call i32 @llvm.fptosi.sat.i32.f32(float %nan)
  ret void
}

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare float @llvm.shader.nclamp.f32(float, float, float)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"builtin", !"frag_coord"}
