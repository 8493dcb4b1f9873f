; RUN: shader-opt -passes=shader-force-precise %s | FileCheck %s --check-prefix=PRECISE --implicit-check-not=contract
; RUN: shader-opt -passes=shader-split-precise-mad %s | FileCheck %s --check-prefix=SPLIT
; RUN: shader-opt -passes=shader-narrow-relaxed %s | FileCheck %s --check-prefix=NARROW
; RUN: shader-opt -O0 --workaround=+precise,-fused-mad %s | FileCheck %s --check-prefix=BOTH --implicit-check-not='call {{.*}}fmuladd'

; PRECISE: %product = fmul float
; BOTH-COUNT-3: fmul float

; Only the precise mad is split.
; SPLIT:      %loose = call contract float @llvm.fmuladd
; SPLIT-NEXT: [[PRODUCT:%.+]] = fmul float %loose, %x, !shader.relaxed
; SPLIT-NEXT: fadd float [[PRODUCT]], %x, !shader.relaxed

; A chain of relaxed operations stays in halves, and the others stay floats.
; NARROW: [[PRODUCT:%.+]] = fmul contract half
; NARROW: [[ROOT:%.+]] = call contract half @llvm.sqrt.f16(half [[PRODUCT]])
; NARROW: [[WIDE:%.+]] = fpext {{.*}}half [[ROOT]] to float
; NARROW: %loose = call contract float @llvm.fmuladd.f32(float [[WIDE]],

@value = internal global float 0.0

define void @main() {
  %x = load float, ptr @value
  %product = fmul contract float %x, 3.0, !shader.relaxed !{}
  %root = call contract float @llvm.sqrt.f32(float %product), !shader.relaxed !{}
  %loose = call contract float @llvm.fmuladd.f32(float %root, float %x, float %x)
  %precise = call float @llvm.fmuladd.f32(float %loose, float %x, float %x), !shader.relaxed !{}
  store float %precise, ptr @value
  ret void
}

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute", !"workgroup_size", !{i32 64, i32 1, i32 1}}
