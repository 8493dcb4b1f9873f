; RUN: shader-opt -passes=shader-resolve-handles %s | FileCheck %s --implicit-check-not='phi target' --implicit-check-not='call target("shader.rwbuffer") @llvm.shader.counter'

target datalayout = "e-p:32:32-i64:64-n32"

define void @main() {
entry:
  %c = call i1 @llvm.shader.is.helper()

; Lanes may disagree on %c, so the merged index must be marked non-uniform.
; CHECK:      select i1 %c, i32 2, i32 5
; CHECK:      [[H:%.+]] = call {{.+}} @llvm.shader.handle.rwbuffer(i32 0, i32 %{{.+}}, i1 true)
; CHECK-NEXT: @llvm.shader.buffer.store.i32({{.+}} [[H]], i32 0, i32 0, i32 0, i32 1)
  %a2 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 2, i1 false)
  %a5 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 5, i1 false)
  %element = select i1 %c, target("shader.rwbuffer") %a2, target("shader.rwbuffer") %a5
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %element, i32 0, i32 0, i32 0, i32 1)

; A counter is the same element of the counters' array.
; CHECK:      [[H:%.+]] = call {{.+}} @llvm.shader.handle.rwbuffer(i32 2, i32 %{{.+}}, i1 true)
; CHECK-NEXT: @llvm.shader.buffer.store.i32({{.+}} [[H]], i32 0, i32 0, i32 0, i32 2)
  %counter = call target("shader.rwbuffer") @llvm.shader.counter.rwbuffer(target("shader.rwbuffer") %element)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %counter, i32 0, i32 0, i32 0, i32 2)

; A branch would break the derivatives, so both textures are sampled.
; CHECK:      [[X:%.+]] = call <4 x float> @llvm.shader.sample
; CHECK-NOT:  br
; CHECK:      [[Y:%.+]] = call <4 x float> @llvm.shader.sample
; CHECK-NEXT: select {{.*}}i1 %{{.+}}, <4 x float> [[Y]], <4 x float> [[X]]
  %t0 = call target("shader.texture") @llvm.shader.handle.texture(i32 3, i32 0, i1 false)
  %t1 = call target("shader.texture") @llvm.shader.handle.texture(i32 4, i32 0, i1 false)
  %t = select i1 %c, target("shader.texture") %t0, target("shader.texture") %t1
  %texel = call <4 x float> @llvm.shader.sample.v4f32.v2f32(target("shader.texture") %t, token none, <2 x float> zeroinitializer, token none, token none, token none, token none)
  %red = extractelement <4 x float> %texel, i32 0
  %bits = bitcast float %red to i32
  br i1 %c, label %other, label %join

other:
  %b = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)
  br label %join

; A store goes to one of two resources, whose indices stay constant.
; CHECK:      join:
; CHECK:      br i1
; CHECK:      @llvm.shader.handle.rwbuffer(i32 0, i32 2, i1 false)
; CHECK-NEXT: @llvm.shader.buffer.store.i32({{.+}}, i32 %bits)
; CHECK:      @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)
; CHECK-NEXT: @llvm.shader.buffer.store.i32({{.+}}, i32 %bits)
join:
  %either = phi target("shader.rwbuffer") [ %a2, %entry ], [ %b, %other ]
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %either, i32 0, i32 0, i32 0, i32 %bits)
  ret void
}

declare i1 @llvm.shader.is.helper()
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.counter.rwbuffer(target("shader.rwbuffer"))
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)
declare <4 x float> @llvm.shader.sample.v4f32.v2f32(target("shader.texture"), token, <2 x float>, token, token, token, token)

!shader.interface = !{!0}
!shader.resources = !{!1, !2, !3, !4, !4}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"descriptor", !"storage_buffer", !"writable", i1 true, !"is_array", i1 true, !"count", i32 8, !"counter", i32 2}
!2 = !{!"descriptor", !"storage_buffer", !"writable", i1 true}
!3 = !{!"descriptor", !"storage_buffer", !"writable", i1 true, !"is_array", i1 true, !"count", i32 8, !"is_counter", i1 true}
!4 = !{!"descriptor", !"combined_image_sampler"}
