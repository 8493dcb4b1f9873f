; RUN: not shader-opt %s --target=glsl 2>&1 | FileCheck %s --check-prefix=ALONE
; RUN: sed 's/!"quads"/!"quads", !"spacing", !"equal"/' %s | not shader-opt - --target=glsl 2>&1 | FileCheck %s --check-prefix=ALONE
; ALONE: error: GLSL states the tessellation modes {{.*}} --prev {{.*}}--next {{.*}} --unlinked

; RUN: shader-opt %s --target=glsl --unlinked 2>&1 | FileCheck %s --check-prefix=GUESS -DWINDING=ccw --implicit-check-not=warning
; RUN: shader-opt %s --target=glsl --unlinked --env=vulkan1.3 | FileCheck %s --check-prefix=GUESS -DWINDING=cw
; GUESS: layout(quads, equal_spacing, [[WINDING]]) in;

; Lines have no winding, so a spacing is all that they need.
; RUN: sed 's/!"quads"/!"isolines", !"spacing", !"equal"/' %s | shader-opt - --target=glsl | FileCheck %s --check-prefix=LINES
; LINES: layout(isolines, equal_spacing

; OpenGL's domain has its origin at the lower left, which reverses the winding.
; RUN: opt -passes='shader-link-tessellation<spacing=fractional_odd;winding=cw>' -S %s | FileCheck %s -DWINDING=cw
; RUN: opt -passes='shader-link-tessellation<spacing=fractional_odd;winding=cw;lower-left>' -S %s | FileCheck %s -DWINDING=ccw
; CHECK: !"spacing", !"fractional_odd", !"winding", !"[[WINDING]]"

; RUN: not opt -passes='shader-link-tessellation<domain=lines>' -S %s 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: unknown parameter 'domain=lines'
define void @main() {
  ret void
}

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"domain", !"input_primitive", !"quads"}
