//===- Diagnostics.cpp - Errors and warnings from passes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Errors and warnings from passes.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Diagnostics.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;

void shaderopt::reportError(LLVMContext &C, const Twine &Message) {
  C.diagnose(DiagnosticInfoGeneric(Message, DS_Error));
}

bool shaderopt::reportError(LLVMContext &C, Error E) {
  if (!E)
    return false;
  reportError(C, toString(std::move(E)));
  return true;
}

void shaderopt::reportWarning(LLVMContext &C, const Twine &Message) {
  C.diagnose(DiagnosticInfoGeneric(Message, DS_Warning));
}
