; Which lanes a wave operation sees depends on whether it is inside a loop.
; RUN: shader-opt -passes=shader-structurize,shader-print-structure %s 2>%t | FileCheck %s --check-prefix=IR
; RUN: FileCheck %s < %t
; RUN: shader-opt -passes=shader-structurize,shader-structurize,shader-print-structure %s 2>%t >%t.ll
; RUN: FileCheck %s < %t

; IR-NOT: call i1 @llvm.shader.true

declare i1 @test()
declare i1 @llvm.shader.true()
declare i1 @llvm.shader.wave.elect()

; The guard keeps the break block inside.
; CHECK-LABEL: structure of guarded:
; CHECK:       {{^}}loop
; CHECK:       {{^ +}}code %leave
; CHECK-NEXT:  break
; CHECK:       {{^}}end
; CHECK-NEXT:  {{^}}code
define void @guarded() {
entry:
  br label %loop
loop:
  %done = call i1 @test()
  br i1 %done, label %leave, label %latch
leave:
  call i1 @llvm.shader.wave.elect()
  %true = call i1 @llvm.shader.true()
  br i1 %true, label %exit, label %latch
latch:
  br label %loop
exit:
  call i1 @llvm.shader.wave.elect()
  ret void
}

; Without it, a wave operation waits for all lanes to leave. An exit that has
; none may run early, which saves a selector.
; CHECK-LABEL: structure of unguarded:
; CHECK:       {{^}}loop
; CHECK:       code %plain
; CHECK:       {{^}}end
; CHECK:       code %wave
define void @unguarded() {
entry:
  br label %loop
loop:
  %a = call i1 @test()
  br i1 %a, label %wave, label %latch
latch:
  %b = call i1 @test()
  br i1 %b, label %plain, label %loop
wave:
  call i1 @llvm.shader.wave.elect()
  br label %exit
plain:
  call i1 @test()
  br label %exit
exit:
  ret void
}
