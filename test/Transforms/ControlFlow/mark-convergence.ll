; The markers say in which loop each wave operation stands.
; RUN: shader-opt -passes=shader-mark-convergence %s -o %t.ll && FileCheck %s < %t.ll
; RUN: shader-opt -passes=shader-mark-convergence %t.ll | diff - %t.ll
; RUN: opt -S -passes=shader-mark-convergence %t.ll | FileCheck %s

; Stock opt's passes thread the branches, and the structurizer still finds the loops.
; RUN: opt -S -passes='default<O2>' %t.ll -o %t.threaded.ll
; RUN: shader-opt -passes=shader-structurize,shader-print-structure %t.threaded.ll 2>&1 >%t.structured.ll \
; RUN:   | FileCheck %s --check-prefix=TREE
; So it does after passes that follow an earlier run of it.
; RUN: shader-opt -passes='function(simplifycfg,shader-structurize,shader-print-structure)' %t.structured.ll 2>&1 >%t.again.ll \
; RUN:   | FileCheck %s --check-prefix=TREE

declare i1 @test()
declare i1 @llvm.shader.true()
declare i1 @llvm.shader.wave.elect()

; CHECK-LABEL: @flag(
; CHECK:       call void @llvm.shader.convergence.entry(i32 [[ENTRY:[0-9]+]])
; CHECK:       {{^}}loop:
; CHECK-NEXT:  call void @llvm.shader.convergence.loop(i32 [[LOOP:[0-9]+]], i32 [[ENTRY]])
; CHECK:       @llvm.shader.wave.elect()
; CHECK-NEXT:  call void @llvm.shader.convergence.point(i32 {{[0-9]+}}, i32 [[LOOP]])
; CHECK:       @llvm.shader.wave.elect()
; CHECK-NEXT:  call void @llvm.shader.convergence.point(i32 {{[0-9]+}}, i32 [[ENTRY]])
; TREE-LABEL:  structure of flag:
; TREE:        {{^}}loop
; TREE:        {{^ +}}code %mine
; TREE:        {{^}}end
; TREE-NEXT:   {{^}}code
define void @flag() {
entry:
  br label %loop
loop:
  %done = call i1 @test()
  br i1 %done, label %mine, label %latch
mine:
  call i1 @llvm.shader.wave.elect()
  br label %latch
latch:
  br i1 %done, label %exit, label %loop
exit:
  call i1 @llvm.shader.wave.elect()
  ret void
}

; A branch on `true` becomes a marker.
; CHECK-LABEL: @guard(
; CHECK:       call void @llvm.shader.convergence.loop(i32 [[LOOP:[0-9]+]],
; CHECK:       {{^}}leave:
; CHECK-NEXT:  call void @llvm.shader.convergence.point(i32 {{[0-9]+}}, i32 [[LOOP]])
; CHECK-NEXT:  ret void
; TREE-LABEL:  structure of guard:
define void @guard() {
entry:
  br label %loop
loop:
  %done = call i1 @test()
  br i1 %done, label %leave, label %loop
leave:
  %true = call i1 @llvm.shader.true()
  br i1 %true, label %exit, label %loop
exit:
  ret void
}

; Without a loop there is nothing to record.
; CHECK-LABEL: @callee(
; CHECK-NOT:   convergence
; CHECK:       ret void
define void @callee() {
  call i1 @llvm.shader.wave.elect()
  ret void
}

; A call counts as the wave operations that it leads to.
; CHECK-LABEL: @caller(
; CHECK:       call void @llvm.shader.convergence.loop(i32 [[LOOP:[0-9]+]],
; CHECK-NEXT:  call void @callee()
; CHECK-NEXT:  call void @llvm.shader.convergence.point(i32 {{[0-9]+}}, i32 [[LOOP]])
define void @caller() {
entry:
  br label %loop
loop:
  call void @callee()
  %done = call i1 @test()
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
