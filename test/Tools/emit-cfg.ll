; A loop with two entries is drawn as it came, and as it is written.
; RUN: shader-opt -O0 %s -o %t.spv --emit-cfg=- | FileCheck %s

; CHECK:      digraph shader {
; CHECK:      subgraph cluster_before0 {
; CHECK-NEXT:   label="main, before";
; CHECK-NEXT:   before0_0 [label="entry (3)\l  input.load\l"];
; CHECK-NEXT:   before0_0 -> before0_1 [label="true"];
; CHECK-NEXT:   before0_0 -> before0_2 [label="false"];
; CHECK-NEXT:   before0_1 [label="a\"b (1)\l"];
; CHECK-NOT:    before0_4
; CHECK:      subgraph cluster_after0 {
; CHECK:        after0_4 [label=
; CHECK:      {{^}}}
define void @main() {
entry:
  %id = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %c = icmp eq i32 %id, 0
  br i1 %c, label %"a\22b", label %other
"a\22b":
  br label %other
other:
  br i1 %c, label %done, label %"a\22b"
done:
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"builtin", !"global_invocation_id"}
