//===- Verification.cpp - Checking modules --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs LLVM's verifier and the project's together.
///
//===----------------------------------------------------------------------===//

#include "Verification.h"
#include "Pipeline.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Legalize/VerifyLegal.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace shaderopt;

Error shaderopt::verifyModuleAndShader(const Module &M, const Interface *IF) {
  std::string Complaint;
  raw_string_ostream OS(Complaint);
  if (verifyModule(M, &OS))
    return makeError("invalid LLVM IR: {0}", StringRef(Complaint).rtrim());
  if (isKernel(M))
    return Error::success();
  return IF ? verifyShader(M, *IF) : verifyOperations(M);
}

static Expected<std::optional<Interface>> loadAndVerify(const Module &M,
                                                        const Interface *IF) {
  std::optional<Interface> Stored;
  if (hasStoredInterface(M))
    if (Error E = loadInterface(M).moveInto(Stored))
      return E;
  if (Error E = verifyModuleAndShader(M, Stored ? &*Stored : IF))
    return E;
  return Stored;
}

Expected<std::optional<Interface>> shaderopt::verifyStoredShader(Module &M) {
  Expected<std::optional<Interface>> Stored = loadAndVerify(M, nullptr);
  if (Stored)
    addOpAttributes(M);
  return Stored;
}

static Error verifyRules(const Any &Unit, const Interface *IF, LegalSet Rules) {
  if (Rules.empty())
    return Error::success();
  if (const auto *F = any_cast<const Function *>(&Unit))
    return verifyLegal(**F, Rules);
  const Module &M = *any_cast<const Module *>(Unit);
  // Within -passes, the metadata is ahead of the driver's copy.
  std::optional<Interface> Stored;
  if (hasStoredInterface(M))
    if (Error E = loadInterface(M).moveInto(Stored))
      return E;
  return verifyLegal(M, Stored ? &*Stored : IF, Rules);
}

void shaderopt::registerVerifier(PassInstrumentationCallbacks &Instrumentation,
                                 const Module &M, const Interface *IF) {
  LLVMContext &Context = M.getContext();
  Instrumentation.registerBeforeNonSkippedPassCallback(
      [&Context, IF](StringRef Pass, const Any &Unit) {
        if (hasErrors(Context))
          return;
        if (Error E = verifyRules(Unit, IF, findContract(Pass).Requires))
          reportError(Context,
                      inContext("before " + Pass,
                                withKind(ErrorKind::Internal, std::move(E))));
      });
  Instrumentation.registerAfterPassCallback(
      [&M, &Context, IF](StringRef Pass, const Any &Unit,
                         const PreservedAnalyses &) {
        if (hasErrors(Context))
          return;
        Error E = loadAndVerify(M, IF).takeError();
        if (!E)
          E = verifyRules(Unit, IF, findContract(Pass).Ensures);
        if (E)
          reportError(Context,
                      inContext("after " + Pass,
                                withKind(ErrorKind::Internal, std::move(E))));
      });
}
