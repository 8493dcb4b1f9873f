; Our passes say why they keep a guard, add a branch or add a variable.
; DEFINE: %{passes} = -passes='shader-hoist-derivatives,shader-guard-indices' --target=spirv -o %t.spv
; RUN: shader-opt %s %{passes} -pass-remarks-missed=shader- 2>&1 | FileCheck %s --check-prefix=MISSED --implicit-check-not=remark
; MISSED: remark: {{.*}} a derivative stays in divergent control flow
; MISSED: remark: {{.*}} kept a guard, since the index may not be below 4
; MISSED: remark: {{.*}} kept the guard of a conversion to an integer, since the float may be out of range
; MISSED: remark: {{.*}} the access chooses among 2 resources at run time, so it became a branch
; MISSED: remark: {{.*}} added a ladder variable, since this loop has 2 entries

; RUN: shader-opt %s %{passes} -pass-remarks=shader-guard 2>&1 | FileCheck %s --check-prefix=PASSED --implicit-check-not=remark
; PASSED: remark: {{.*}} needs no guard, since the index is below 4

; Nothing is printed unless it is asked for, and a file gets all that its filter lets through.
; RUN: shader-opt %s %{passes} -pass-remarks-output=%t.yaml -pass-remarks-filter='handles|structurize' 2>&1 | count 0
; RUN: FileCheck %s --check-prefix=YAML --implicit-check-not=Pass: < %t.yaml
; YAML:      --- !Missed
; YAML-NEXT: Pass: shader-resolve-handles
; YAML-NEXT: Name: ChoiceToBranch
; YAML:      Pass: shader-structurize

; LLVM's passes are heard too.
; RUN: shader-opt %s -O2 -pass-remarks=gvn -disable-output 2>&1 | FileCheck %s --check-prefix=GVN
; RUN: shader-opt %s -passes=gvn -pass-remarks=gvn -disable-output 2>&1 | FileCheck %s --check-prefix=GVN
; GVN: remark: {{.*}} load of type float eliminated

@table = internal global [4 x float] zeroinitializer

define void @main() {
entry:
  %x = call float @llvm.shader.input.load(i32 0, i32 0, i32 0, token none)
  %i = call i32 @llvm.fptoui.sat.i32.f32(float %x)
  %low = and i32 %i, 3
  %safe = getelementptr [4 x float], ptr @table, i32 0, i32 %low
  %any = getelementptr [4 x float], ptr @table, i32 0, i32 %i
  store float %x, ptr %safe
  %c = fcmp olt float %x, 0.5
  %a = call target("shader.rwbuffer") @llvm.shader.handle(i32 0, i32 0, i1 false)
  %b = call target("shader.rwbuffer") @llvm.shader.handle(i32 1, i32 0, i1 false)
  %chosen = select i1 %c, target("shader.rwbuffer") %a, target("shader.rwbuffer") %b
  br i1 %c, label %left, label %right
left:
  %y = load float, ptr %any
  %slope = call float @llvm.shader.deriv.x(float %y, i32 0)
  call void @llvm.shader.buffer.store(target("shader.rwbuffer") %chosen, i32 0, i32 0, i32 0, float %slope)
  br label %right
right:
  %z = load float, ptr %safe
  %again = fcmp olt float %z, 2.0
  br i1 %again, label %left, label %exit
exit:
  ret void
}

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.resources = !{!2, !3}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
!2 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 0, !"writable", i1 true}
!3 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 1, !"writable", i1 true}
