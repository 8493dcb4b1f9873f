; LLVM's passes see a GPU, on which a table is slower than a switch. Stock opt
; shows that they would otherwise make one.
; RUN: shader-opt -passes='simplifycfg<switch-to-lookup>' %s | FileCheck %s --implicit-check-not=switch.table
; RUN: opt -passes='simplifycfg<switch-to-lookup>' -S %s | FileCheck %s --check-prefix=STOCK
; CHECK: switch i32 %x
; STOCK: @switch.table

target datalayout = "e-p:32:32-i64:64-n32"

define i32 @pick(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 3, label %d ]
a:
  br label %done
b:
  br label %done
c:
  br label %done
d:
  br label %done
done:
  %r = phi i32 [ 7, %entry ], [ 91, %a ], [ 5, %b ], [ 1234, %c ], [ 18, %d ]
  ret i32 %r
}
