//===- Remarks.cpp - Why a pass did something -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sends remarks to the context, which filters, prints and records them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Remarks.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::wantsRemarks(const LLVMContext &Context, StringRef Pass) {
  return Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled(Pass);
}

void shaderopt::remark(RemarkKind Kind, const char *Pass, StringRef Name,
                       const Instruction &I, const Twine &Message) {
  LLVMContext &Context = I.getContext();
  if (!wantsRemarks(Context, Pass))
    return;
  if (Kind == RemarkKind::Passed)
    Context.diagnose(OptimizationRemark(Pass, Name, &I) << Message.str());
  else
    Context.diagnose(OptimizationRemarkMissed(Pass, Name, &I) << Message.str());
}
