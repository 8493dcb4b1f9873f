; A phi shares its variable with an incoming value, unless both are live at once.

; RUN: shader-opt -O0 %s --env=vulkan1.3 --target=glsl -o %t.comp && %compile-glsl %t.comp -o %t.spv
; RUN: FileCheck %s < %t.comp

@limit = external addrspace(3) global i32
@result = external addrspace(3) global i32

define void @main() {
entry:
  br label %together

; The old value is dead once the new one exists, so one variable holds both.
; CHECK:      int [[I:t[0-9]+]] = 1;
; CHECK-NEXT: do {
; CHECK-NEXT:   [[I]] *= 3;
; CHECK-NEXT:   result = [[I]];
; CHECK-NEXT: } while ([[I]] < limit);
together:
  %i = phi i32 [ 1, %entry ], [ %i.next, %together ]
  %i.next = mul i32 %i, 3
  store i32 %i.next, ptr addrspace(3) @result
  %limit0 = load i32, ptr addrspace(3) @limit
  %more0 = icmp slt i32 %i.next, %limit0
  br i1 %more0, label %together, label %between
between:
  br label %apart

; Here the old value is read after the new one is computed.
; CHECK:      int [[J:t[0-9]+]] = 2;
; CHECK:        int [[NEXT:t[0-9]+]] = [[J]] * 5;
; CHECK-NEXT:   limit = [[NEXT]];
; CHECK-NEXT:   result = [[J]];
; CHECK:        [[J]] = [[NEXT]];
apart:
  %j = phi i32 [ 2, %between ], [ %j.next, %apart ]
  %j.next = mul i32 %j, 5
  store i32 %j.next, ptr addrspace(3) @limit
  store i32 %j, ptr addrspace(3) @result
  %limit1 = load i32, ptr addrspace(3) @limit
  %more1 = icmp slt i32 %j.next, %limit1
  br i1 %more1, label %apart, label %before
before:
  br label %swap

; Phis take their values all at once, so a swap needs a temporary.
; CHECK:      int [[X:t[0-9]+]] = 7;
; CHECK-NEXT: int [[Y:t[0-9]+]] = 8;
; CHECK:        int [[SAVED:t[0-9]+]] = [[Y]];
; CHECK-NEXT:   [[Y]] = [[X]];
; CHECK-NEXT:   [[X]] = [[SAVED]];
swap:
  %x = phi i32 [ 7, %before ], [ %y, %swap ]
  %y = phi i32 [ 8, %before ], [ %x, %swap ]
  store i32 %x, ptr addrspace(3) @result
  %limit2 = load i32, ptr addrspace(3) @limit
  %more2 = icmp slt i32 %y, %limit2
  br i1 %more2, label %swap, label %end
end:
  ret void
}

!shader.interface = !{!0}
!0 = !{!"version", i32 1, !"stage", !"compute"}
