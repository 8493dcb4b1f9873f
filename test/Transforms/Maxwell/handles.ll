; RUN: shader-opt %s -passes='shader-maxwell-handles<tex:c0:0x20=buffer;tex:c0:0x20=uint;tex:c0:0x100=count:4>' \
; RUN:   | FileCheck %s --implicit-check-not='call{{.*}}maxwell'

; The host says what the code cannot: this is a buffer of integers.
; CHECK-LABEL: @described(
; CHECK:       [[T:%.+]] = call {{.*}}@llvm.shader.handle.texture(i32 1, i32 0, i1 false)
; CHECK-NEXT:  call <4 x i32> @llvm.shader.texel.load.{{.*}} [[T]], i32 %x, token none, token none,
define <4 x float> @described(i32 %x) {
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %word = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 32)
  %texture = call target("shader.texture") @llvm.shader.maxwell.texture(i32 %word, token none, i32 0, i1 false, i1 false, i32 8)
  %texel = call <4 x float> @llvm.shader.texel.load.v4f32.texture.i32.i32(target("shader.texture") %texture, i32 %x, i32 0, token none, token none)
  ret <4 x float> %texel
}

; CHECK-LABEL: @joined(
; CHECK:       @llvm.shader.handle.texture(i32 2, i32 0, i1 false)
define <4 x float> @joined(i32 %x) {
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %view = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 72)
  %sampler = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 64)
  %word = or i32 %view, %sampler
  %texture = call target("shader.texture") @llvm.shader.maxwell.texture(i32 %word, token none, i32 0, i1 false, i1 false, i32 8)
  %texel = call <4 x float> @llvm.shader.texel.load.v4f32.texture.i32.i32(target("shader.texture") %texture, i32 %x, i32 0, token none, token none)
  ret <4 x float> %texel
}

; The index stays inside the array, and lanes may disagree on it.
; CHECK-LABEL: @indexed(
; CHECK:       [[I:%.+]] = call i32 @llvm.umin.i32(i32 %i, i32 3)
; CHECK-NEXT:  @llvm.shader.handle.texture(i32 3, i32 [[I]], i1 true)
define <4 x float> @indexed(i32 %x, i32 %i) {
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %word = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 %i, i32 4, i32 256)
  %texture = call target("shader.texture") @llvm.shader.maxwell.texture(i32 %word, token none, i32 0, i1 false, i1 false, i32 8)
  %texel = call <4 x float> @llvm.shader.texel.load.v4f32.texture.i32.i32(target("shader.texture") %texture, i32 %x, i32 0, token none, token none)
  ret <4 x float> %texel
}

; CHECK-LABEL: @chosen(
; CHECK:       [[N:%.+]] = select i1 %c, i32 1, i32 0
; CHECK:       [[A:%.+]] = call {{.*}}@llvm.shader.handle.texture(i32 3, i32 2, i1 false)
; CHECK:       [[B:%.+]] = call {{.*}}@llvm.shader.handle.texture(i32 3, i32 1, i1 false)
; CHECK:       [[IS:%.+]] = icmp eq i32 [[N]], 1
; CHECK:       select i1 [[IS]], {{.*}} [[B]], {{.*}} [[A]]
define <4 x float> @chosen(i32 %x, i1 %c) {
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %one = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 260)
  %two = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 264)
  %word = select i1 %c, i32 %one, i32 %two
  %texture = call target("shader.texture") @llvm.shader.maxwell.texture(i32 %word, token none, i32 0, i1 false, i1 false, i32 8)
  %texel = call <4 x float> @llvm.shader.texel.load.v4f32.texture.i32.i32(target("shader.texture") %texture, i32 %x, i32 0, token none, token none)
  ret <4 x float> %texel
}

; CHECK: !"uniform_texel_buffer", {{.*}}!"tex:c0:0x20"
; CHECK: !"combined_image_sampler", {{.*}}!"tex:c0:0x40:c0:0x48"
; CHECK: !"tex:c0:0x100"{{.*}} !"count", i32 4

; RUN: not shader-opt %s -passes=shader-maxwell-handles 2>&1 | FileCheck %s --check-prefix=COUNT
; COUNT: error: code offset 0x8: tex:c0:0x100 is an array; give it a count:N

; RUN: shader-opt %s -passes='shader-maxwell-handles<lenient>' -o %t.ll 2> %t.err
; RUN: cat %t.err %t.ll | FileCheck %s --check-prefix=LENIENT
; LENIENT: warning: code offset 0x8: tex:c0:0x100 is an array; {{.*}}; it is left out, and gives zeros
; LENIENT: @indexed(
; LENIENT-NEXT: ret <4 x float> zeroinitializer

define void @main() {
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer"), i32, i32, i32)
declare target("shader.texture") @llvm.shader.maxwell.texture(i32, token, i32, i1, i1, i32)
declare <4 x float> @llvm.shader.texel.load.v4f32.texture.i32.i32(target("shader.texture"), i32, i32, token, token)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"slot", !"c0", !"size", i32 512}
