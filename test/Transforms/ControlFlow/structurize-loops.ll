; RUN: shader-opt -passes=shader-structurize,shader-print-structure %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=TREE < %t

declare i1 @test(i32)
declare i32 @get()
declare target("shader.buffer") @llvm.shader.handle.buffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.size.buffer(target("shader.buffer"))

; A loop of one block stays one block.
; TREE-LABEL: structure of single:
; TREE:       loop %loop
; TREE-NEXT:    code %loop
; TREE-NEXT:    if not %loop
; TREE-NEXT:      break
; TREE-NEXT:    else
; TREE-NEXT:    end
; TREE-NEXT:    copy %loop %loop
; TREE-NEXT:  end
; TREE-NEXT:  code %exit
define void @single() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = call i1 @test(i32 %next)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Several back edges meet in one continue block.
; CHECK-LABEL: @two_latches(
; CHECK:       %i = phi i32 [ [[NEXT:%[0-9]+]], %[[LATCH:[0-9]+]] ], [ 0, %entry ]
; CHECK:       [[LATCH]]:
; CHECK-NEXT:  [[NEXT]] = phi i32
; CHECK-NEXT:  br label %loop
; CHECK-EMPTY:
; CHECK-NEXT:  exit:
define void @two_latches() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %rest ]
  %a = call i1 @test(i32 %i)
  br i1 %a, label %loop, label %rest
rest:
  %b = call i1 @test(i32 7)
  br i1 %b, label %loop, label %exit
exit:
  ret void
}

; In GLSL, `break` in a case leaves only the switch, so leaving the loop takes a
; second one.
; TREE-LABEL: structure of case_leaves_loop:
; TREE:       loop %loop
; TREE:       {{^  }}switch
; TREE:       {{^  }}end
; TREE-NEXT:  {{^  }}code %[[MERGE:[0-9]+]]
; TREE-NEXT:  {{^  }}if {{(not )?}}%[[MERGE]]
; TREE-NEXT:      break
; TREE:       {{^  }}code %latch
; TREE:       {{^}}code %exit
define void @case_leaves_loop() {
entry:
  br label %loop
loop:
  %x = call i32 @get()
  switch i32 %x, label %latch [ i32 0, label %exit
                                i32 1, label %one ]
one:
  call i32 @get()
  br label %latch
latch:
  call i32 @get()
  br label %loop
exit:
  call i32 @get()
  ret void
}

; Leaving two loops at once adds a path that skips %v and %h. A value gets a phi
; for that, but a handle cannot have one, and is made again.
; CHECK-LABEL: @two_levels(
; CHECK-NOT:   phi target
; CHECK:       far:
; CHECK-NEXT:  [[H:%[0-9]+]] = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 %{{[0-9]+}}, i1 false)
; CHECK-NEXT:  @llvm.shader.buffer.size.buffer(target("shader.buffer") [[H]])
define void @two_levels() {
entry:
  br label %outer
outer:
  call i32 @get()
  br label %inner
inner:
  %a = call i1 @test(i32 0)
  br i1 %a, label %body, label %latch
body:
  %v = call i32 @get()
  %h = call target("shader.buffer") @llvm.shader.handle.buffer(i32 0, i32 %v, i1 false)
  %b = call i1 @test(i32 1)
  br i1 %b, label %far, label %inner
latch:
  %c = call i1 @test(i32 2)
  br i1 %c, label %outer, label %exit
far:
  %size = call i32 @llvm.shader.buffer.size.buffer(target("shader.buffer") %h)
  call i1 @test(i32 %size) convergent
  br label %exit
exit:
  ret void
}

; A cycle with two entries gets a header that chooses, and no block is copied.
; CHECK-LABEL: @irreducible(
; CHECK:       phi i32
; CHECK-COUNT-2: call i1 @test
; CHECK-NOT:   call i1 @test
; CHECK:       }
define void @irreducible(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = call i1 @test(i32 0)
  br i1 %x, label %b, label %exit
b:
  %y = call i1 @test(i32 1)
  br i1 %y, label %a, label %exit
exit:
  ret void
}
