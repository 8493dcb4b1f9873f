; RUN: opt -passes='shader-assign-bindings,shader-assign-locations' -S %s | FileCheck %s

; A location follows all that are taken, with room for each row.
; CHECK: !{!"name", !"rows", !"rows", i32 3, !"location", i32 5}
; CHECK: !{!"name", !"fixed", !"location", i32 4}
; CHECK: !{!"name", !"last", !"location", i32 8}

; A binding that is there stays, a view shares its resource's, and what nothing
; uses gets none.
; CHECK: !{!"name", !"whole", !"set", i32 0, !"binding", i32 1}
; CHECK: !{!"name", !"given", !"set", i32 0, !"binding", i32 0}
; CHECK: !{!"name", !"view", !"set", i32 0, !"binding", i32 1, !"alias_of", i32 0}
; CHECK: !{!"name", !"unused"}
define void @main() {
  %view = call target("shader.buffer") @llvm.shader.handle.buffer(i32 2, i32 0, i1 false)
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)

!shader.interface = !{!0}
!shader.outputs = !{!1, !2, !3}
!shader.resources = !{!4, !5, !6, !7}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"name", !"rows", !"rows", i32 3}
!2 = !{!"name", !"fixed", !"location", i32 4}
!3 = !{!"name", !"last"}
!4 = !{!"name", !"whole"}
!5 = !{!"name", !"given", !"set", i32 0, !"binding", i32 0}
!6 = !{!"name", !"view", !"alias_of", i32 0}
!7 = !{!"name", !"unused"}
