; RUN: shader-opt -passes=shader-lower-hit-objects %s | FileCheck %s
; REQUIRES: frontend-dxil

; Two objects get a variable each, and one that replaces another keeps its variable.
; CHECK: %first = call {{.+}} @llvm.shader.hit.object(i32 0, i32 2, i32 0)
; CHECK: %second = call {{.+}} @llvm.shader.hit.object(i32 0, i32 2, i32 1)
; CHECK: %changed = call {{.+}} @llvm.shader.hit.object(i32 0, i32 2, i32 0)
define void @main() {
  %a = call i32 @llvm.shader.hit.new(token none)
  %first = call target("shader.hitobject") @llvm.shader.hit.object(i32 0, i32 1, i32 %a)
  %b = call i32 @llvm.shader.hit.new(token none)
  %second = call target("shader.hitobject") @llvm.shader.hit.object(i32 0, i32 1, i32 %b)
  %c = call i32 @llvm.shader.hit.new.from(i32 %a)
  %changed = call target("shader.hitobject") @llvm.shader.hit.object(i32 0, i32 1, i32 %c)
  ret void
}

declare i32 @llvm.shader.hit.new(token)
declare i32 @llvm.shader.hit.new.from(i32)
declare target("shader.hitobject") @llvm.shader.hit.object(i32, i32, i32)

!shader.interface = !{!0}
!shader.entry_points = !{!1}
!0 = !{!"version", i32 1, !"stage", !"library"}
!1 = !{!"name", !"main", !"stage", !"ray_generation"}
