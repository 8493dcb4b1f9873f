; The pass runs between the project's own, in shader-opt and in opt.
; RUN: shader-opt -load-pass-plugin=%plugin \
; RUN:   -passes='shader-inline,show-discards,sroa,shader-verify' %s | FileCheck %s
; RUN: opt -load-pass-plugin=%plugin -S \
; RUN:   -passes='shader-inline,show-discards,sroa,shader-verify' %s | FileCheck %s

; Only the path that discarded gets the new colour.
; CHECK-LABEL: define void @main(
; CHECK-NOT:   call void @llvm.shader.discard
; CHECK:       [[SHOWN:%.+]] = phi i1 [ true, %clip ], [ false, %entry ]
; CHECK:       [[OLD:%.+]] = call <4 x float> @llvm.shader.output.load
; CHECK:       [[NEW:%.+]] = select {{.*}}i1 [[SHOWN]], <4 x float> <float 1.0{{.*}}, float 0.0{{.*}}>, <4 x float> [[OLD]]
; CHECK:       @llvm.shader.output.store{{.*}} [[NEW]], token none)
; CHECK:       [[ONE:%.+]] = zext i1 [[SHOWN]] to i32
; CHECK:       @llvm.shader.buffer.atomic{{.*}} i32 [[ONE]], token none)
; CHECK:       !"slot", !"discards"

; The new buffer gets a binding, which the host finds in the reflection.
; RUN: shader-opt -load-pass-plugin=%plugin -passes=show-discards,sroa %s -o %t.spv --reflect=- \
; RUN:   | FileCheck %s --check-prefix=JSON
; JSON: "slot": "discards",
; JSON: "binding": 0
define void @main() {
entry:
  %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, token none)
  call void @llvm.shader.output.store.v4f32(i32 0, i32 0, i32 0, <4 x float> zeroinitializer, token none)
  %outside = fcmp olt float %x, 0.0
  br i1 %outside, label %clip, label %done
clip:
  call void @llvm.shader.discard()
  br label %done
done:
  ret void
}

declare float @llvm.shader.input.load.f32(i32, i32, i32, token)
declare void @llvm.shader.output.store.v4f32(i32, i32, i32, <4 x float>, token)
declare void @llvm.shader.discard()

!shader.interface = !{!0}
!shader.inputs = !{!1}
!shader.outputs = !{!1}
!0 = !{!"version", i32 1, !"stage", !"pixel"}
!1 = !{!"location", i32 0}
