target triple = "dxil-ms-dx"

%Handle = type { ptr }
%Words = type { i32, i32, i32, i32, i32 }

; The word of a step has the opcode in its first byte, data in the next two, and the phase in the last.
define internal i32 @step(i32 %opcode, i32 %phase, i32 %data, i32 %a, i32 %b) {
  %ags = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 0, i1 false)
  %high = shl i32 %phase, 24
  %middle = shl i32 %data, 8
  %fields = or i32 %high, %middle
  %named = or i32 %fields, %opcode
  %word = or i32 %named, u0x50000000
  %result = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %Handle %ags, i32 %word, i32 undef, i32 undef, i32 %a, i32 %b)
  ret i32 %result
}

define internal void @write(i32 %opcode, i32 %phase, i32 %register, <8 x i32> %m) {
  %a0 = extractelement <8 x i32> %m, i32 0
  %b0 = extractelement <8 x i32> %m, i32 1
  %d0 = or i32 %register, 0
  call i32 @step(i32 %opcode, i32 %phase, i32 %d0, i32 %a0, i32 %b0)
  %a1 = extractelement <8 x i32> %m, i32 2
  %b1 = extractelement <8 x i32> %m, i32 3
  %d1 = or i32 %register, 1
  call i32 @step(i32 %opcode, i32 %phase, i32 %d1, i32 %a1, i32 %b1)
  %a2 = extractelement <8 x i32> %m, i32 4
  %b2 = extractelement <8 x i32> %m, i32 5
  %d2 = or i32 %register, 16
  call i32 @step(i32 %opcode, i32 %phase, i32 %d2, i32 %a2, i32 %b2)
  %a3 = extractelement <8 x i32> %m, i32 6
  %b3 = extractelement <8 x i32> %m, i32 7
  %d3 = or i32 %register, 17
  call i32 @step(i32 %opcode, i32 %phase, i32 %d3, i32 %a3, i32 %b3)
  ret void
}

define internal <8 x i32> @read(i32 %opcode, i32 %phase) {
  %w0 = call i32 @step(i32 %opcode, i32 %phase, i32 0, i32 0, i32 0)
  %m0 = insertelement <8 x i32> undef, i32 %w0, i32 0
  %w1 = call i32 @step(i32 %opcode, i32 %phase, i32 1, i32 0, i32 0)
  %m1 = insertelement <8 x i32> %m0, i32 %w1, i32 1
  %w2 = call i32 @step(i32 %opcode, i32 %phase, i32 2, i32 0, i32 0)
  %m2 = insertelement <8 x i32> %m1, i32 %w2, i32 2
  %w3 = call i32 @step(i32 %opcode, i32 %phase, i32 3, i32 0, i32 0)
  %m3 = insertelement <8 x i32> %m2, i32 %w3, i32 3
  %w4 = call i32 @step(i32 %opcode, i32 %phase, i32 16, i32 0, i32 0)
  %m4 = insertelement <8 x i32> %m3, i32 %w4, i32 4
  %w5 = call i32 @step(i32 %opcode, i32 %phase, i32 17, i32 0, i32 0)
  %m5 = insertelement <8 x i32> %m4, i32 %w5, i32 5
  %w6 = call i32 @step(i32 %opcode, i32 %phase, i32 18, i32 0, i32 0)
  %m6 = insertelement <8 x i32> %m5, i32 %w6, i32 6
  %w7 = call i32 @step(i32 %opcode, i32 %phase, i32 19, i32 0, i32 0)
  %m7 = insertelement <8 x i32> %m6, i32 %w7, i32 7
  ret <8 x i32> %m7
}

define internal i32 @name(i32 %opcode, %Handle %buffer, i32 %offset, i32 %stride) {
  %address = call i32 @step(i32 %opcode, i32 0, i32 0, i32 %offset, i32 %stride)
  %words = call %Words @dx.op.bufferLoad.i32(i32 68, %Handle %buffer, i32 %address, i32 undef)
  %word = extractvalue %Words %words, 0
  ret i32 %word
}

define internal <8 x i32> @load(i32 %type, i32 %offset, i32 %stride) {
  %in = call %Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %place = call i32 @name(i32 u0x29, %Handle %in, i32 %offset, i32 %stride)
  call i32 @step(i32 u0x29, i32 1, i32 %type, i32 %place, i32 0)
  %m = call <8 x i32> @read(i32 u0x29, i32 2)
  ret <8 x i32> %m
}

define void @main() {
  ; A left factor of E4M3 by rows, a right one of E5M2 by columns, and a sum that is filled with 0.5.
  %left = call <8 x i32> @load(i32 u0x0a, i32 0, i32 16)
  %right = call <8 x i32> @load(i32 u0x99, i32 256, i32 16)
  call i32 @step(i32 u0x33, i32 0, i32 u0x26, i32 u0x3f000000, i32 0)
  %sum = call <8 x i32> @read(i32 u0x33, i32 1)
  call void @write(i32 u0x28, i32 0, i32 u0x100, <8 x i32> %left)
  call void @write(i32 u0x28, i32 0, i32 u0x200, <8 x i32> %right)
  call void @write(i32 u0x28, i32 0, i32 u0x300, <8 x i32> %sum)
  call i32 @step(i32 u0x28, i32 1, i32 6, i32 0, i32 0)
  %product = call <8 x i32> @read(i32 u0x28, i32 2)

  ; It is converted to halves, and stored by rows.
  call void @write(i32 u0x32, i32 0, i32 0, <8 x i32> %product)
  call i32 @step(i32 u0x32, i32 1, i32 u0x26, i32 u0x24, i32 0)
  %halves = call <8 x i32> @read(i32 u0x32, i32 2)
  %out = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %place = call i32 @name(i32 u0x2a, %Handle %out, i32 0, i32 32)
  call void @write(i32 u0x2a, i32 1, i32 0, <8 x i32> %halves)
  call i32 @step(i32 u0x2a, i32 2, i32 u0x24, i32 %place, i32 0)
  ret void
}

declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.atomicCompareExchange.i32(i32, %Handle, i32, i32, i32, i32, i32)
declare %Words @dx.op.bufferLoad.i32(i32, %Handle, i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"cs", i32 6, i32 9}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 32, i32 1, i32 1}}}
!2 = !{!{!3}, !{!4, !5}, null, null}
!3 = !{i32 0, null, !"in", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!4 = !{i32 0, null, !"out", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{i32 1, null, !"ags", i32 2147420894, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
