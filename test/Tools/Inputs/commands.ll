; RUN: shader-opt %s | FileCheck %s --check-prefix=IR
; RUN: shader-opt %s --target=spirv -S | FileCheck %s --check-prefix=SPIRV
; RUN: shader-opt %s --target=glsl \
; RUN:   | FileCheck %s --check-prefix=GLSL
