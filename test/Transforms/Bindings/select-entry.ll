; --entry means for shader IR what it means for the library that the IR came from.
; RUN: shader-opt --entry=second %s | FileCheck %s --implicit-check-not=first
; RUN: opt -passes='shader-select-entry<second:miss>' -S < %s | FileCheck %s --implicit-check-not=first
; RUN: not shader-opt --entry=second:callable %s 2>&1 | FileCheck %s --check-prefix=NONE

; CHECK: define void @second()
; CHECK: !"name", !"second"
; NONE: error: the module has no entry point 'second:callable'
define void @first() {
  ret void
}

define void @second() {
  ret void
}

!shader.interface = !{!0}
!shader.entry_points = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"library"}
!1 = !{!"name", !"first", !"stage", !"ray_generation"}
!2 = !{!"name", !"second", !"stage", !"miss"}
