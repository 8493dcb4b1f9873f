; RUN: shader-opt -O0 %s --target=glsl | FileCheck %s
; RUN: shader-opt -O0 %s --target=glsl --env=vulkan1.3 | FileCheck %s --check-prefix=VULKAN

; CHECK:      bool isGreaterEqual(float a, float b) {
; CHECK-NEXT:   precise bool result = a >= b;

; Mesa turns `a < b || a > b` into `a != b`, which holds for a NaN.
define void @main() {
  %a = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  %b = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 1, token none)
; CHECK: v.x != v.y && !isnan(v.x) && !isnan(v.y)
  %differ = fcmp one float %a, %b
  %first = uitofp i1 %differ to float
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %first, token none)
; CHECK: v.x == 1.0 || isnan(v.x))
  %same = fcmp ueq float %a, 1.0
  %second = uitofp i1 %same to float
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 1, float %second, token none)
; On OpenGL it also turns `!(a >= b)` into `a < b`, unless the comparison is precise.
; CHECK: !isGreaterEqual(v.y, 2.0)
; VULKAN: !(v.y >= 2.0)
  %below = fcmp ult float %b, 2.0
  %third = uitofp i1 %below to float
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 2, float %third, token none)
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"name", !"v", !"location", i32 0}
!2 = !{!"location", i32 0}
