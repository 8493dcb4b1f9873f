//===- InferNonUniform.cpp - Which indices differ -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sets each handle's `non_uniform` flag by whether its index is dynamically
/// uniform. ValueFacts answers that.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/InferNonUniform.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr const char *PassName = "shader-infer-non-uniform";

static void setNonUniform(HandleOp &Handle, bool Differs) {
  Handle.setArgOperand(HandleOp::NonUniformArg,
                       ConstantInt::getBool(Handle.getContext(), Differs));
  if (Differs)
    remark(RemarkKind::Missed, PassName, "AddedNonUniform", Handle,
           "added NonUniform, since invocations may disagree on the index");
  else
    remark(RemarkKind::Passed, PassName, "DroppedNonUniform", Handle,
           "dropped NonUniform, since all invocations agree on the index");
}

PreservedAnalyses InferNonUniformPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF ||
      none_of(IF->Resources, [](const Resource &R) { return R.IsArray; }))
    return PreservedAnalyses::all();
  const auto MayChange = [&](CallInst &Call) {
    const auto &Handle = cast<HandleOp>(Call);
    return Handle.getNonUniform() ||
           (Adds && !isa<Constant>(Handle.getIndex()));
  };

  bool Changed = false;
  std::optional<ValueFacts> Facts;
  const Function *Analysed = nullptr;
  for (ShaderOp *Op : findOps(M, {OpCode::Handle}, MayChange)) {
    auto &Handle = cast<HandleOp>(*Op);
    if (std::exchange(Analysed, Handle.getFunction()) != Handle.getFunction())
      Facts.emplace(*Handle.getFunction(), *IF);
    const bool Differs = !Facts->isDynamicallyUniform(Handle.getIndex());
    if (Differs == Handle.getNonUniform())
      continue;
    setNonUniform(Handle, Differs);
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

void InferNonUniformPass::printParameters(raw_ostream &OS) const {
  if (Adds)
    OS << "add";
}

Expected<bool> shaderopt::parseInferNonUniformOptions(StringRef Parameters) {
  if (!Parameters.empty() && Parameters != "add")
    return makeError("unknown parameter '{0}'", Parameters);
  return !Parameters.empty();
}
