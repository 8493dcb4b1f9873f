; RUN: shader-opt -passes=shader-maxwell-buffers %s | FileCheck %s --implicit-check-not='call{{.*}}maxwell'

; The base is the word whose neighbour is in the high half. Another word of the
; bank is an offset.
; CHECK-LABEL: @sum(
; CHECK:       [[B:%.+]] = call {{.*}}@llvm.shader.handle.buffer(i32 1,
; CHECK:       [[I:%.+]] = lshr i32 %skip, 2
; CHECK-NEXT:  [[SUM:%.+]] = add i32 [[I]], 3
; CHECK-NEXT:  [[WRAPPED:%.+]] = and i32 [[SUM]], 1073741823
; CHECK-NEXT:  @llvm.shader.buffer.load.i32.buffer({{.*}} [[B]], i32 [[WRAPPED]], i32 4, i32 0)
define i32 @sum(i32 %carry) {
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %base = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 320)
  %upper = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 324)
  %skip = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 16)
  %low = add i32 %skip, %base
  %high = add i32 %upper, %carry
  %at = call target("shader.rwbuffer") @llvm.shader.maxwell.buffer.i32(i32 %low, i32 %high, i32 8)
  %value = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %at, i32 0, i32 0, i32 12)
  ret i32 %value
}

; A pointer that a loop advances becomes an offset that starts at 0.
; CHECK-LABEL: @loop(
; CHECK:       [[O:%.+]] = phi i32 [ 0, %entry ], [ [[N:%.+]], %again ]
; CHECK:       [[N]] = add i32 [[O]], 4
define i32 @loop() {
entry:
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %base = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 320)
  %upper = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 324)
  br label %again
again:
  %low = phi i32 [ %base, %entry ], [ %next, %again ]
  %at = call target("shader.rwbuffer") @llvm.shader.maxwell.buffer.i32(i32 %low, i32 %upper, i32 8)
  %value = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %at, i32 0, i32 0, i32 0)
  %next = add i32 %low, 4
  %more = icmp ne i32 %value, 0
  br i1 %more, label %again, label %done
done:
  ret i32 %value
}

; A 64-bit offset is no base, since what it is added to is one by itself.
; CHECK-LABEL: @long_offset(
; CHECK:       [[B:%.+]] = call {{.*}}@llvm.shader.handle.buffer(i32 1,
; CHECK:       [[I:%.+]] = lshr i32 %size, 2
; CHECK-NEXT:  @llvm.shader.buffer.load.i32.buffer({{.*}} [[B]], i32 [[I]], i32 4, i32 0)
define i32 @long_offset() {
  %c0 = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 0, i1 false)
  %base = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 320)
  %upper = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 324)
  %size = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 328)
  %size.upper = call i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer") %c0, i32 0, i32 0, i32 332)
  %low = add i32 %base, %size
  %high = add i32 %upper, %size.upper
  %at = call target("shader.rwbuffer") @llvm.shader.maxwell.buffer.i32(i32 %low, i32 %high, i32 8)
  %value = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %at, i32 0, i32 0, i32 0)
  %start = call target("shader.rwbuffer") @llvm.shader.maxwell.buffer.i32(i32 %base, i32 %upper, i32 16)
  %first = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %start, i32 0, i32 0, i32 0)
  %both = add i32 %value, %first
  ret i32 %both
}

; Only the one buffer is declared, and nothing writes it.
; CHECK:     !shader.resources = !{!{{[0-9]+}}, !{{[0-9]+}}}
; CHECK:     !"slot", !"buf:c0:0x140"
; CHECK-NOT: writable

define void @main() {
  ret void
}

declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.load.i32.buffer(target("shader.buffer"), i32, i32, i32)
declare target("shader.rwbuffer") @llvm.shader.maxwell.buffer.i32(i32, i32, i32)
declare i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)

!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"slot", !"c0", !"size", i32 512}
