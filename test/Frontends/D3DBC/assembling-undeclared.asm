; The assembler writes a listing that uses an undeclared register, and warns of it.
; RUN: shader-opt %s -o %t.d3dbc 2>&1 | FileCheck %s
; CHECK: warning: the bytecode is written, but translating it fails: {{.*}}v1 is not declared
ps_3_0
dcl_texcoord v0
mov oC0, v1
