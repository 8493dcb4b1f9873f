; Fog blends as many colour components as the target has, in its own type.
; Vertex fog adds FOG0 to both stages.
;
; RUN: shader-opt -passes='shader-fog<fog=vertex;fog-color=1/0/0>' %s | FileCheck %s
; RUN: shader-opt -passes='shader-fog<fog=exp>' %s | FileCheck %s --check-prefix=TABLE --implicit-check-not=FOG
; RUN: sed 's/!"pixel"/!"vertex"/' %s | shader-opt -passes='shader-fog<fog=uniform>' - | FileCheck %s --check-prefix=VERTEX
; RUN: not shader-opt -passes='shader-fog<fog=vertex;fog-location=0>' %s 2>&1 | FileCheck %s --check-prefix=TAKEN

; CHECK:     [[FOG:%.+]] = call float @llvm.shader.input.load.f32(i32 1,
; CHECK:     nclamp.f32(float [[FOG]], float 0.0{{.*}}, float 1.0
; CHECK-NOT: output.store
; CHECK:     [[MIXED:%.+]] = call {{.*}}mix.v3f16(<3 x half> <half 0xH3C00, half 0xH0000, half 0xH0000>, <3 x half> %in,
; CHECK:     output.store.v3f16(i32 0, i32 0, i32 0, <3 x half> [[MIXED]],
; CHECK:     !"semantic", !"FOG", !"location", i32 10}

; TABLE: @llvm.exp.f32
; TABLE: !"builtin", !"frag_coord"

; VERTEX: output.store.v4f32(i32 1, i32 0, i32 0, <4 x float> splat (float 1.0
; VERTEX: !"semantic", !"FOG", !"location", i32 10}

; TAKEN: error: FOG needs location 0, which the shader uses; choose another with the state 'fog-location'

define void @main() {
  %in = call <3 x half> @llvm.shader.input.load.v3f16(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v3f16(i32 0, i32 0, i32 0, <3 x half> %in, token none)
  ret void
}

declare <3 x half> @llvm.shader.input.load.v3f16(i32, i32, i32, token)
declare void @llvm.shader.output.store.v3f16(i32, i32, i32, <3 x half>, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"type", !"f16", !"components", i32 3, !"location", i32 0}
!2 = !{!"type", !"f16", !"components", i32 3, !"location", i32 0}
