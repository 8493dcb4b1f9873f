; LLVM's integers have no sign. Each gets the GLSL type that needs the fewest conversions.

; RUN: shader-opt -O0 %s --env=vulkan1.3 --target=glsl -o %t.comp && %compile-glsl %t.comp -o %t.spv
; RUN: FileCheck %s < %t.comp

; CHECK:      shared int divided;
; CHECK-NEXT: shared uint shifted;
; CHECK-NEXT: shared uint copy;
; CHECK-NEXT: shared uint mixed;
; CHECK-NEXT: shared uint bits;
; CHECK-NEXT: shared int plain;
@divided = external addrspace(3) global i32
@shifted = external addrspace(3) global i32
@copy = external addrspace(3) global i32
@mixed = external addrspace(3) global i32
@bits = external addrspace(3) global i32
@plain = external addrspace(3) global i32

define void @main() {
; An operation that depends on the sign decides it.
; CHECK:      divided /= 3;
; CHECK-NEXT: shifted >>= 1;
  %d = load i32, ptr addrspace(3) @divided
  %quotient = sdiv i32 %d, 3
  store i32 %quotient, ptr addrspace(3) @divided

  %s = load i32, ptr addrspace(3) @shifted
  %half = lshr i32 %s, 1
  store i32 %half, ptr addrspace(3) @shifted

; The sign spreads through operations that ignore it.
; CHECK-NEXT: copy = shifted + 2u;
  %s1 = load i32, ptr addrspace(3) @shifted
  %sum = add i32 %s1, 2
  store i32 %sum, ptr addrspace(3) @copy

; Where operations disagree the majority wins, and the others convert.
; CHECK-NEXT: mixed = uint(int(mixed / 5u >> 2) >> 3);
  %m = load i32, ptr addrspace(3) @mixed
  %m1 = udiv i32 %m, 5
  %m2 = lshr i32 %m1, 2
  %m3 = ashr i32 %m2, 3
  store i32 %m3, ptr addrspace(3) @mixed

; Otherwise, bit masks are unsigned and all else is signed.
; CHECK-NEXT: bits &= 6u;
; CHECK-NEXT: plain = 7;
  %b = load i32, ptr addrspace(3) @bits
  %masked = and i32 %b, 6
  store i32 %masked, ptr addrspace(3) @bits

  store i32 7, ptr addrspace(3) @plain
  ret void
}

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
