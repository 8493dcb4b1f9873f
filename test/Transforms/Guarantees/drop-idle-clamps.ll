; A guard stays unless it is sure to change no result.
; RUN: shader-opt -passes=shader-drop-idle-clamps %s | FileCheck %s --check-prefixes=CHECK,ANY
; RUN: shader-opt -passes='shader-drop-idle-clamps<target=glsl>' %s | FileCheck %s --check-prefix=WHOLE
; RUN: shader-opt -passes='shader-drop-idle-clamps<trait=clamping-conversions;trait=truncating-halves;trait=wrapping-addresses>' %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,DEVICE
; RUN: shader-opt -print-pipeline-passes --target=spirv --device=radv | FileCheck %s --check-prefix=RADV
; RADV: shader-drop-idle-clamps<{{[^>]*}}trait=clamping-conversions

; ANY-LABEL:  @main(
; ANY:        %w = extractelement
; ANY-NEXT:   fptoui float %x to i32
; ANY:        %byte =
; ANY-NEXT:   fptoui float %byte to i32
; ANY:        %centred =
; ANY-NEXT:   [[RAISED:%.+]] = {{.*}}@llvm.maximumnum.f32(float %centred, float 0.0
; ANY-NEXT:   fptoui float [[RAISED]] to i32
; ANY-NEXT:   store
; ANY-NEXT:   fptosi float %centred to i32
; ANY:        %huge =
; ANY-NEXT:   fptoui float %huge to i32
; ANY-NEXT:   fcmp {{.*}}oge float %huge, 0x41F0000000000000
; ANY:        fcmp {{.*}}uno float %nan
; WHOLE:      fptoui float %x to i32
; WHOLE:      fptoui float %byte to i32
; WHOLE:      call i32 @llvm.fptoui.sat.i32.f32(float %centred)
define void @main() {
  %position = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %x = extractelement <4 x float> %position, i32 0
  %w = extractelement <4 x float> %position, i32 3
  %1 = call i32 @llvm.fptoui.sat.i32.f32(float %x)
  store i32 %1, ptr @out
  %unit = call float @llvm.shader.nclamp.f32(float %w, float 0.0, float 1.0)
  %byte = call float @llvm.fmuladd.f32(float %unit, float 255.0, float 0.5)
  %2 = call i32 @llvm.fptoui.sat.i32.f32(float %byte)
  store i32 %2, ptr @out
  %centred = fadd float %byte, -128.0
  %3 = call i32 @llvm.fptoui.sat.i32.f32(float %centred)
  store i32 %3, ptr @out
  %4 = call i32 @llvm.fptosi.sat.i32.f32(float %centred)
  store i32 %4, ptr @out
  %huge = fmul float %unit, 4294967296.0
  %5 = call i32 @llvm.fptoui.sat.i32.f32(float %huge)
  store i32 %5, ptr @out
  %nan = fmul float %unit, 0x7FF8000000000000
  %6 = call i32 @llvm.fptosi.sat.i32.f32(float %nan)
  store i32 %6, ptr @out
  ret void
}

; The users cannot tell the greatest integer from one near it, nor, after a maximum with 0, a NaN from a low number.
; A sum that wraps around can.
; CHECK-LABEL: @users(
; CHECK-NEXT:  [[A:%.+]] = {{.*}}@llvm.shader.nclamp.f32(float %a, float 0.000000e+00, float 0x41EFFFFFE0000000)
; CHECK-NEXT:  fptoui float [[A]]
; CHECK-NOT:   fcmp
; CHECK:       @llvm.shader.nclamp.f32(float %b,
; CHECK-NOT:   fcmp
; CHECK:       fcmp {{.*}}oge float %c
; CHECK:       fcmp {{.*}}uno float %d
define void @users(float %a, float %b, float %c, float %d) {
  %row = call i32 @llvm.fptoui.sat.i32.f32(float %a)
  %inside = call i32 @llvm.umin.i32(i32 %row, i32 7)
  store i32 %inside, ptr @out
  %signed = call i32 @llvm.fptosi.sat.i32.f32(float %b)
  %raised = call i32 @llvm.smax.i32(i32 %signed, i32 0)
  %clamped = call i32 @llvm.smin.i32(i32 %raised, i32 7)
  store i32 %clamped, ptr @out
  %before = call i32 @llvm.fptoui.sat.i32.f32(float %c)
  %next = add i32 %before, 1
  %wrapped = call i32 @llvm.umin.i32(i32 %next, i32 7)
  store i32 %wrapped, ptr @out
  %any = call i32 @llvm.fptosi.sat.i32.f32(float %d)
  %lowered = call i32 @llvm.smin.i32(i32 %any, i32 7)
  store i32 %lowered, ptr @out
  ret void
}

; CHECK-LABEL: @branches(
; CHECK:       store i32 %n,
; CHECK-NEXT:  [[Q:%.+]] = udiv i32 %n, 3
; CHECK-NEXT:  store i32 [[Q]],
; CHECK:       @llvm.umin.i32(i32 %n, i32 9)
; CHECK:       sdiv i32 %n, 3
; CHECK:       udiv i32 100, %n
define void @branches(i32 %n) {
  %small = icmp ult i32 %n, 10
  br i1 %small, label %then, label %else
then:
  %idle = call i32 @llvm.umin.i32(i32 %n, i32 9)
  store i32 %idle, ptr @out
  %positive = sdiv i32 %n, 3
  store i32 %positive, ptr @out
  ret void
else:
  %needed = call i32 @llvm.umin.i32(i32 %n, i32 9)
  store i32 %needed, ptr @out
  %either = sdiv i32 %n, 3
  store i32 %either, ptr @out
  %zero = icmp eq i32 %n, 0
  %divisor = select i1 %zero, i32 1, i32 %n
  %quotient = udiv i32 100, %divisor
  store i32 %quotient, ptr @out
  ret void
}

; A device's trait serves only for what reaches its hardware, and a driver may fold the rest by other rules.
; CHECK-LABEL: @traits(
; DEVICE:      %w = extractelement
; DEVICE-NEXT: [[N:%.+]] = fptosi float %w to i32
; DEVICE-NEXT: store i32 [[N]],
; ANY:         fcmp {{.*}}uno float %w
; CHECK:       fcmp {{.*}}uno float %choice
; DEVICE:      store i32 %packed,
; ANY:         store i32 %half,
; DEVICE:      buffer.store.i32({{.*}}, i32 %bits, i32 4,
; ANY:         buffer.store.i32({{.*}}, i32 %words, i32 4,
; CHECK:       buffer.store.i32({{.*}}, i32 %fewer, i32 4,
define void @traits(i1 %c) {
  %position = call <4 x float> @llvm.shader.input.load.v4f32(i32 0, i32 0, i32 0, token none)
  %w = extractelement <4 x float> %position, i32 3
  %read = call i32 @llvm.fptosi.sat.i32.f32(float %w)
  store i32 %read, ptr @out
  %choice = select i1 %c, float %w, float 0x7FF8000000000000
  %folded = call i32 @llvm.fptosi.sat.i32.f32(float %choice)
  store i32 %folded, ptr @out

  %pair = insertelement <2 x float> zeroinitializer, float %w, i32 0
  %packed = call i32 @llvm.shader.pack.half2x16(<2 x float> %pair)
  %unpacked = call <2 x float> @llvm.shader.unpack.half2x16(i32 %packed)
  %back = extractelement <2 x float> %unpacked, i32 0
  %after = call float @llvm.fabs.f32(float %back)
  %before = call float @llvm.fabs.f32(float %w)
  %grew = fcmp ogt float %after, %before
  %step = zext i1 %grew to i32
  %half = sub i32 %packed, %step
  store i32 %half, ptr @out

  %buffer = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %bits = bitcast float %w to i32
  %words = and i32 %bits, u0x3fffffff
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %buffer, i32 %words, i32 4, i32 0, i32 0)
  %fewer = and i32 %bits, u0x1fffffff
  call void @llvm.shader.buffer.store.i32(target("shader.rwbuffer") %buffer, i32 %fewer, i32 4, i32 0, i32 0)
  ret void
}

@out = global i32 0

declare <4 x float> @llvm.shader.input.load.v4f32(i32, i32, i32, token)
declare float @llvm.shader.nclamp.f32(float, float, float)
declare i32 @llvm.shader.pack.half2x16(<2 x float>)
declare <2 x float> @llvm.shader.unpack.half2x16(i32)
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"builtin", !"frag_coord"}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 0, !"writable", i1 true}
