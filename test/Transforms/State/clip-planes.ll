; The planes' distances follow the shader's own, for each vertex that it emits.
;
; RUN: shader-opt -passes='shader-clip-planes<clip-planes=4;clip-plane2=1/0/0/0>' %s | FileCheck %s
; RUN: not shader-opt -passes='shader-clip-planes<clip-planes=uniform>' %s 2>&1 | FileCheck %s --check-prefix=MANY

; CHECK:      [[FIRST:%.+]] = call {{.*}}dot.v4f32(<4 x float> <float 1.0{{.*}}, <4 x float> <float 1.0
; CHECK-NEXT: output.store.f32(i32 1, i32 3, i32 0, float [[FIRST]],
; CHECK-NEXT: emit.vertex
; CHECK:      [[SECOND:%.+]] = call {{.*}}dot.v4f32(<4 x float> zeroinitializer,
; CHECK-NEXT: output.store.f32(i32 1, i32 3, i32 0, float [[SECOND]],
; CHECK-NEXT: emit.vertex
; CHECK-NEXT: ret void
; CHECK:      !"builtin", !"clip_distance", !"rows", i32 4}

; MANY: error: with the clip planes, the shader has more than the limit of 8 clip and cull distances

define void @main() {
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, token none)
  call void @llvm.shader.emit.vertex(i32 0)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> zeroinitializer, token none)
  call void @llvm.shader.emit.vertex(i32 0)
  ret void
}

declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)
declare void @llvm.shader.emit.vertex(i32)

!shader.interface = !{!0}
!shader.outputs = !{!1, !2}
!0 = !{!"version", i32 1, !"stage", !"geometry", !"input_primitive", !"points", !"output_primitive", !"points", !"output_vertices", i32 2}
!1 = !{!"builtin", !"position"}
!2 = !{!"builtin", !"clip_distance", !"rows", i32 3}
