// Signatures survive as the tables that fxc prints, and so do its notes.
//
// RUN: shader-opt --target=dxbc --unchecked %s -o %t
// RUN: shader-opt --target=asm %t | grep '^//' > %t.comments
// RUN: sed -n '/^[/][/] BEGIN/,/^gs_5_0/p' %s | grep '^//' | grep -v BEGIN | diff -b - %t.comments
//
// BEGIN
//
// Note: shader requires additional functionality:
//       Double-precision floating point
//       Minimum-precision data types
//
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float   x z
// TEXCOORD                12    yz         1     NONE  min16u
// SV_PrimitiveID           0    N/A   primID   PRIMID    uint    YES
//
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// m0:SV_Position           0   xyzw        0      POS   float   xyzw
// m3:Name                  1   x           0     NONE     int   x
//
gs_5_0
ret
