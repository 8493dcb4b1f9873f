; RUN: split-file %s %t
; RUN: shader-opt -passes=shader-inline %t/nested.ll | FileCheck %s
; RUN: not shader-opt -passes=shader-inline %t/recursive.ll 2>&1 | FileCheck %s --check-prefix=RECURSIVE
; RUN: not shader-opt -passes=shader-inline %t/external.ll 2>&1 | FileCheck %s --check-prefix=EXTERNAL

; CHECK-NOT:     define
; CHECK:         define void @main()
; CHECK-COUNT-4: call void @llvm.shader.discard()
; CHECK-NEXT:    ret void
; CHECK-NOT:     define
; RECURSIVE: error: function 'even' is recursive, and shaders cannot recurse
; EXTERNAL: error: function 'elsewhere' has no body; link its definition into the module

;--- nested.ll
declare void @llvm.shader.discard()
define void @once() noinline {
  call void @llvm.shader.discard()
  ret void
}
define void @twice() {
  call void @once()
  call void @once()
  ret void
}
define void @main() {
  call void @twice()
  call void @twice()
  ret void
}
!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"pixel"}

;--- recursive.ll
define void @even() {
  call void @odd()
  ret void
}
define void @odd() {
  call void @even()
  ret void
}
define void @main() {
  call void @even()
  ret void
}
!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"pixel"}

;--- external.ll
declare void @elsewhere()
define void @main() {
  call void @elsewhere()
  ret void
}
!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
