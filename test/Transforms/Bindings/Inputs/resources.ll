; A pixel shader that uses each of its resources but t9.
define void @main() {
  %all = call target("shader.texture") @llvm.shader.handle.texture(i32 0, i32 3, i1 false)
  %b0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 1, i32 0, i1 false)
  %t0 = call target("shader.texture") @llvm.shader.handle.texture(i32 2, i32 0, i1 false)
  %s0 = call target("shader.sampler") @llvm.shader.handle.sampler(i32 3, i32 0, i1 false)
  %u2 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 4, i32 0, i1 false)
  %counter = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 5, i32 0, i1 false)
  %uv = call <2 x float> @llvm.shader.buffer.load.v2f32.buffer(target("shader.buffer") %b0, i32 0, i32 16, i32 0)
  %color = call <4 x float> @llvm.shader.sample(target("shader.texture") %t0, target("shader.sampler") %s0, <2 x float> %uv, token none, token none, token none, token none)
  %levels = call i32 @llvm.shader.texture.levels(target("shader.texture") %all)
  %slot = call i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer") %counter, i32 0, i32 4, i32 0, i32 0, i32 1, token none)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %u2, i32 %slot, i32 12, i32 4, i32 %levels)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> %color, token none)
  ret void
}

declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare target("shader.sampler") @llvm.shader.handle.sampler(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare <2 x float> @llvm.shader.buffer.load.v2f32.buffer(target("shader.buffer"), i32, i32, i32)
declare <4 x float> @llvm.shader.sample(target("shader.texture"), target("shader.sampler"), <2 x float>, token, token, token, token)
declare i32 @llvm.shader.texture.levels(target("shader.texture"))
declare i32 @llvm.shader.buffer.atomic.i32(target("shader.rwbuffer"), i32, i32, i32, i32, i32, token)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)

!shader.interface = !{!0}
!shader.inputs = !{!8}
!shader.outputs = !{!9}
!shader.resources = !{!1, !2, !3, !4, !5, !6, !7}
!shader.types = !{!10, !11, !12, !13, !14}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"descriptor", !"sampled_image", !"class", !"t", !"space", i32 2, !"is_array", i1 true, !"count", i32 0, !"dim", !"cube", !"layered", i1 true}
!2 = !{!"name", !"Frame \22\FF", !"class", !"b", !"size", i32 160, !"layout", i32 4}
!3 = !{!"descriptor", !"sampled_image", !"class", !"t"}
!4 = !{!"descriptor", !"sampler", !"class", !"s"}
!5 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 2, !"writable", i1 true, !"stride", i32 12, !"counter", i32 5}
!6 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 2, !"writable", i1 true, !"is_counter", i1 true}
!7 = !{!"descriptor", !"sampled_image", !"class", !"t", !"register", i32 9}
!8 = !{!"semantic", !"TEXCOORD", !"semantic_index", i32 1, !"components", i32 2, !"location", i32 3, !"component", i32 2, !"interpolation", !"no_perspective", !"sampling", !"centroid"}
!9 = !{!"semantic", !"SV_TARGET", !"location", i32 0}
!10 = !{!"components", i32 2}
!11 = !{!"components", i32 4, !"columns", i32 4, !"row_major", i1 true, !"stride", i32 16}
!12 = !{!"kind", !"struct", !"name", !"Light", !"members", !{!{!"name", !"View", !"type", i32 1}}}
!13 = !{!"kind", !"array", !"element", i32 2, !"length", i32 2, !"stride", i32 64}
!14 = !{!"kind", !"struct", !"members", !{!{!"name", !"Uv"}, !{!"name", !"Lights", !"offset", i32 32, !"type", i32 3}}}
