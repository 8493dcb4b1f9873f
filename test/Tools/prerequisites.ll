; LLVM's passes that cannot take a switch never see one.
; RUN: shader-opt %s -passes=fix-irreducible | FileCheck %s --check-prefix=GUARD --implicit-check-not='switch i32'
; RUN: shader-opt %s -passes='function(sroa,structurizecfg<skip-uniform-regions>),globaldce' \
; RUN:   | FileCheck %s --check-prefix=GUARD --implicit-check-not='switch i32'
; RUN: shader-opt %s -passes=unify-loop-exits | not grep 'switch i32'
; GUARD: irr.guard:

; gvn-sink merges plain instructions, but leaves a function with a wave operation alone.
; RUN: shader-opt %s -passes=gvn-sink | FileCheck %s --check-prefix=SINK
; SINK-LABEL:   @plain(
; SINK-COUNT-1: store
; SINK-NOT:     store
; SINK-LABEL:   @wave(
; SINK-COUNT-2: call <4 x i32> @llvm.shader.wave.ballot

; structurizecfg would lead edges around a loop's marker, so it leaves such a function alone.
; RUN: shader-opt %cases/generated/loop_exits_004_inner_exit/cs.spv -passes=simplifycfg,structurizecfg | not grep Flow

declare <4 x i32> @llvm.shader.wave.ballot(i1)

define i32 @tangle(i32 %n) {
entry:
  switch i32 %n, label %a [ i32 1, label %b
                            i32 2, label %exit ]
a:
  %x = phi i32 [ %n, %entry ], [ %z, %b ]
  switch i32 %x, label %b [ i32 7, label %exit ]
b:
  %y = phi i32 [ %n, %entry ], [ %x, %a ]
  %z = add i32 %y, 1
  br label %a
exit:
  ret i32 %n
}

define void @plain(i1 %c, ptr %p) {
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %p
  br label %join
else:
  store i32 1, ptr %p
  br label %join
join:
  ret void
}

define <4 x i32> @wave(i1 %c) {
  br i1 %c, label %then, label %else
then:
  %a = call <4 x i32> @llvm.shader.wave.ballot(i1 true)
  br label %join
else:
  %b = call <4 x i32> @llvm.shader.wave.ballot(i1 true)
  br label %join
join:
  %r = phi <4 x i32> [ %a, %then ], [ %b, %else ]
  ret <4 x i32> %r
}
