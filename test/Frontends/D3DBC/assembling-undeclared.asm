; The assembler refuses a listing that uses an undeclared register.
; RUN: not shader-opt %s -o %t.d3dbc 2>&1 | FileCheck %s
; CHECK: error: {{.*}}v1 is read, but has no dcl; correct the listing
ps_3_0
dcl_texcoord v0
mov oC0, v1
