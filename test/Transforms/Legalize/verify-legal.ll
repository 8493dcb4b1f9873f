; Each rule of legal IR names what breaks it, and the pipeline of a target ends with none broken.
; REQUIRES: target-spirv
; RUN: not shader-opt %s -passes='shader-verify<legal=calls>' 2>&1 | FileCheck %s --check-prefix=CALLS
; RUN: not shader-opt %s -passes='shader-verify<legal=integers>' 2>&1 | FileCheck %s --check-prefix=INTEGERS
; RUN: not shader-opt %s -passes='shader-inline,shader-legalize,shader-verify<legal=spirv>' 2>&1 | FileCheck %s --check-prefix=LOCATIONS
; RUN: shader-opt %s -passes='shader-pipeline<O0;target=spirv>,shader-verify<legal=spirv>' -o %t.ll
; RUN: not shader-opt %s -passes='shader-verify<legal=tidy>' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; CALLS:     error: the rule 'calls' of legal IR says that no function that has a body is called, but there is '%y = call i32 @narrow(i32 %x)' in 'main'
; INTEGERS:  error: the rule 'integers' {{.*}} '%small = trunc i32 %x to i4' in 'narrow'
; LOCATIONS: error: the rule 'locations'
; UNKNOWN:   'tidy' is not one of spirv, glsl, opencl, nor one of the rules calls,

; --verify-each checks what a pass requires.
; RUN: not shader-opt %s -passes=shader-legalize 2>&1 | FileCheck %s --check-prefix=BEFORE
; BEFORE: error: before shader-legalize: the rule 'calls'

define i32 @narrow(i32 %x) {
  %small = trunc i32 %x to i4
  %wide = sext i4 %small to i32
  ret i32 %wide
}

define void @main() {
  %x = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, token none)
  %y = call i32 @narrow(i32 %x)
  call void @llvm.shader.output.store.i32(i32 0, i32 0, i32 0, i32 %y, token none)
  ret void
}

declare i32 @llvm.shader.input.load.i32(i32, i32, i32, token)
declare void @llvm.shader.output.store.i32(i32, i32, i32, i32, token)

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"vertex"}
!1 = !{!"type", !"i32"}
