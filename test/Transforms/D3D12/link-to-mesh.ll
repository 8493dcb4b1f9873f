; A pixel shader finds a mesh shader's outputs by their semantics.
;
; RUN: opt -S -passes='shader-link-to-mesh<TAG:1:5:primitive;COLOR:0:2>' %s | FileCheck %s
; RUN: not opt -S -passes='shader-link-to-mesh<COLOR:0:2>' %s 2>&1 | FileCheck %s --check-prefix=MISSING

; The mesh shader packs TAG with floats, so it is read as one.
; CHECK: [[TAG:%.+]] = call float @llvm.shader.input.load.f32(i32 1,
; CHECK: bitcast float [[TAG]] to i32
; CHECK: !"COLOR", !"location", i32 2}
; CHECK: !"TAG",{{.*}} !"location", i32 5,{{.*}} !"rate", !"primitive"}

; MISSING: the mesh shader does not write all of TAG1

define void @main() {
  %tag = call i32 @llvm.shader.input.load.i32(i32 1, i32 0, i32 0, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)

!shader.interface = !{!0}
!shader.inputs = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"semantic", !"COLOR", !"location", i32 0}
!2 = !{!"semantic", !"TAG", !"semantic_index", i32 1, !"type", !"u32", !"components", i32 1, !"location", i32 1, !"interpolation", !"flat"}
