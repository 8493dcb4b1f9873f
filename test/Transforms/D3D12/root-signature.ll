; Each kind of parameter replaces the handles of its registers.
;
; RUN: %sign %t 'constants b0 2' 'descriptor u0' 'table t9 t0+4' 'sampler s5' 'sampler s0'
; RUN: shader-opt -O0 --root-signature=%t %s | FileCheck %s
; RUN: shader-opt -O0 %s | not grep -e DescriptorHeap -e push_constants

define void @main() {
  ; Root constants are push constants. An index stays within them, and a fixed one past them reads 0.
  ; CHECK: [[N:%.+]] = call i32 @llvm.shader.buffer.load.i32.buffer({{.*}}, i32 0, i32 0, i32 4)
  ; CHECK: [[WORD:%.+]] = call i32 @llvm.umin.i32(i32 %{{.+}}, i32 1)
  ; CHECK: [[M:%.+]] = call i32 @llvm.shader.buffer.load.i32.buffer({{.*}}, i32 [[WORD]], i32 4, i32 0)
  ; CHECK: [[INDEX:%.+]] = xor i32 [[M]], 0
  %b0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %n = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %b0, i32 0, i32 16, i32 4)
  %m = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %b0, i32 %n, i32 16, i32 0)
  %past = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %b0, i32 0, i32 16, i32 8)
  %index = xor i32 %m, %past

  ; t1 is the third descriptor of the table, whose start is at byte 16.
  ; CHECK-DAG: [[IN_TABLE:%.+]] = add i32 [[INDEX]], 2
  ; CHECK-DAG: [[START:%.+]] = call i32 @llvm.shader.buffer.load.i32.buffer({{.*}}, i32 0, i32 0, i32 16)
  ; CHECK: [[IN_HEAP:%.+]] = add i32 [[START]], [[IN_TABLE]]
  ; CHECK: @llvm.shader.handle.texture(i32 {{[0-9]+}}, i32 [[IN_HEAP]], i1 true)
  %t1 = call target("shader.texture") @llvm.shader.handle.texture(i32 2, i32 %index, i1 true)
  %s0 = call target("shader.sampler") @llvm.shader.handle.sampler(i32 3, i32 0, i1 false)
  %lod = call <2 x float> @llvm.shader.texture.lod.v2f32.sampler(target("shader.texture") %t1, target("shader.sampler") %s0, <2 x float> zeroinitializer)

  ; CHECK: @llvm.shader.buffer.load.i32.buffer({{.*}}, i32 0, i32 0, i32 8)
  ; CHECK: @llvm.shader.buffer.load.i32.buffer({{.*}}, i32 0, i32 0, i32 12)
  ; CHECK: [[BUFFER:%.+]] = call {{.*}} @llvm.shader.buffer.at(i64 %{{.+}}, i32 4)
  ; CHECK: @llvm.shader.buffer.store.i32({{.*}} [[BUFFER]],
  %u0 = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 1, i32 0, i1 false)
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %u0, i32 0, i32 4, i32 0, i32 %n)
  ret void
}

; CHECK-DAG: !"push_constants", !"slot", !"root", !"size", i32 20
; CHECK-DAG: !"sampled_image", !"slot", !"ResourceDescriptorHeap",{{.*}} !"set", i32 0, !"binding", i32 4
; CHECK-DAG: !"sampler", !"class", !"s",{{.*}} !"set", i32 1, !"binding", i32 1

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare target("shader.sampler") @llvm.shader.handle.sampler(i32, i32, i1)
declare target("shader.texture") @llvm.shader.handle.texture(i32, i32, i1)
declare i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)
declare <2 x float> @llvm.shader.texture.lod.v2f32.sampler(target("shader.texture"), target("shader.sampler"), <2 x float>)

!shader.interface = !{!0}
!shader.resources = !{!1, !2, !3, !4}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"class", !"b", !"size", i32 32}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"writable", i1 true}
!3 = !{!"descriptor", !"sampled_image", !"class", !"t", !"register", i32 1, !"is_array", i1 true, !"count", i32 3}
!4 = !{!"descriptor", !"sampler", !"class", !"s"}
