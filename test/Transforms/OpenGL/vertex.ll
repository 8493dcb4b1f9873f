; RUN: opt -passes='shader-lower-instance-index,shader-adjust-clip-space<flip-y;signed-depth>,shader-verify' -S %s | FileCheck %s
; RUN: not opt -passes='shader-adjust-clip-space<flip-x>' -S %s 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: unknown parameter 'flip-x'

define void @main() {
; Direct3D's instance number is OpenGL's, and Vulkan's has the base added.
; CHECK:      [[ID:%.+]] = call i32 @llvm.shader.input.load.i32(i32 2,
; CHECK-NEXT: [[BASE:%.+]] = call i32 @llvm.shader.input.load.i32(i32 1,
; CHECK-NEXT: [[INDEX:%.+]] = add i32 [[ID]], [[BASE]]
; CHECK:      %product = mul i32 [[ID]], [[INDEX]]
  %index = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %base = call i32 @llvm.shader.input.load.i32(i32 1, i32 0, i32 0, token none)
  %number = sub i32 %index, %base
  %product = mul i32 %number, %index
  %x = sitofp i32 %product to float
  call void @llvm.shader.output.store.f32(i32 0, i32 0, i32 0, float %x, token none)

; CHECK:      [[W:%.+]] = call {{.*}}@llvm.shader.output.load.f32(i32 0, i32 0, i32 3,
; CHECK-NEXT: [[Y:%.+]] = fneg
; CHECK-NEXT: [[TWICE:%.+]] = fmul {{.*}}, 2.0
; CHECK-NEXT: [[Z:%.+]] = fsub {{.*}}[[TWICE]], [[W]]
; CHECK-NEXT: @llvm.shader.output.store.f32(i32 0, i32 0, i32 1, float [[Y]],
; CHECK-NEXT: @llvm.shader.output.store.f32(i32 0, i32 0, i32 2, float [[Z]],
; CHECK-NEXT: ret void
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare void @llvm.shader.output.store.f32(i32, i32, i32, float, token)

; CHECK: !"instance_id"
!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!shader.outputs = !{!3}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"builtin", !"instance_index"}
!2 = !{!"builtin", !"base_instance"}
!3 = !{!"builtin", !"position"}
