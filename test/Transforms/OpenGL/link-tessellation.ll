; RUN: shader-opt %s --target=glsl 2>&1 | FileCheck %s --check-prefix=ALONE
; ALONE-DAG: warning: the tessellation modes are in the hull shader
; ALONE-DAG: layout(quads, equal_spacing, cw) in;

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
