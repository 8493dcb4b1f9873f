; A vertex shader that does nothing, ahead of a geometry shader.
define void @main() {
  ret void
}

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
