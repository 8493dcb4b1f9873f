//===- VerifyLegal.cpp - Checks for legal IR ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks each instruction and the interface against the rules of legal IR in
/// Legal.def.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/VerifyLegal.h"
#include "Steps.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/IR/Variables.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {
struct RuleInfo {
  Legal Rule;
  StringLiteral Name;
  StringLiteral Demand;
};
} // namespace

static constexpr RuleInfo RuleTable[] = {
#define SHADER_LEGAL(Name, ...) {Legal::Name, __VA_ARGS__},
#include "shaderopt/IR/Legal.def"
};

static bool isChoice(const Value *V) { return isa<PHINode, SelectInst>(V); }

static bool accessesElement(const Instruction &I) {
  const std::optional<VariableElement> Element =
      matchVariableElement(I.getOperand(isa<StoreInst>(I) ? 1 : 0));
  return Element && Element->Type == getLoadStoreType(&I);
}

static bool breaks(const Instruction &I, Legal Rule) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  const bool IsAccess = isa<LoadInst, StoreInst>(I);
  const Type *T = I.getType();
  switch (Rule) {
  case Legal::Calls:
    return Call && (!Callee || !Callee->isDeclaration());
  case Legal::Operations:
    return getOpInfo(getOpCode(&I)).Temporary;
  case Legal::Handles:
    return Call && (isa<CounterOp>(I) ||
                    any_of(Call->args(), [](const Value *Argument) {
                      return isHandle(Argument->getType()) &&
                             isChoice(Argument);
                    }));
  case Legal::Memory:
    return isa<MemIntrinsic>(I) ||
           (IsAccess && getLoadStoreType(&I)->isAggregateType());
  case Legal::Atomics:
    return I.isAtomic();
  case Legal::Intrinsics:
    return Callee && mustBeExpanded(*Callee);
  case Legal::Pointers:
    return isa<ICmpInst>(I)
               ? I.getOperand(0)->getType()->isPointerTy()
               : T->isPointerTy() && isChoice(&I) && !I.use_empty();
  case Legal::Variables:
    return IsAccess && !accessesElement(I);
  case Legal::Aggregates:
    return T->isAggregateType() && !isMatrixType(T) && !Call;
  case Legal::Vectors:
    return T->isVectorTy() && !is_contained({2U, 3U, 4U}, getWidth(T));
  case Legal::Integers:
    return T->isIntOrIntVectorTy() && !isValueType(T->getScalarType());
  case Legal::Instructions:
    return isOddInstruction(I);
  default:
    return false;
  }
}

static Error fail(Legal Rule, const Twine &Culprit) {
  const RuleInfo &Info = RuleTable[to_underlying(Rule)];
  return makeError("the rule '{0}' of legal IR says that {1}, but there is {2}",
                   Info.Name, Info.Demand, Culprit.str());
}

static Error fail(Legal Rule, const Instruction &I) {
  std::string Text;
  raw_string_ostream(Text) << I;
  return atSourceOf(I, fail(Rule, "'" + StringRef(Text).ltrim() + "' in '" +
                                      I.getFunction()->getName() + "'"));
}

Error shaderopt::verifyLegal(const Function &F, LegalSet Rules) {
  for (const RuleInfo &Info : RuleTable)
    if (Rules.has(Info.Rule))
      for (const Instruction &I : instructions(F))
        if (breaks(I, Info.Rule))
          return fail(Info.Rule, I);
  if (Rules.has(Legal::ControlFlow) && !F.isDeclaration())
    return StructuredCFG::compute(F).takeError();
  return Error::success();
}

Error shaderopt::verifyLegal(const Module &M, const Interface *IF,
                             LegalSet Rules) {
  for (const Function &F : M)
    if (Error E = verifyLegal(F, Rules))
      return E;
  if (!IF)
    return Error::success();
  if (Rules.has(Legal::Buffers))
    if (const Instruction *Load = findIllegalBufferLoad(M, *IF))
      return fail(Legal::Buffers, *Load);
  if (Rules.has(Legal::Locations))
    for (const Varying &V : concat<const Varying>(IF->Inputs, IF->Outputs))
      if (!V.isBuiltin() && V.Location == Unassigned)
        return fail(Legal::Locations, "a varying without one");
  if (Rules.has(Legal::Bindings)) {
    const BitVector Used = findUsedResources(M, *IF);
    for (const unsigned Index : Used.set_bits())
      if (const Resource &R = IF->Resources[Index];
          R.hasBinding() && R.Binding == Unassigned)
        return fail(Legal::Bindings, R.getSlot() + " without one");
  }
  return Error::success();
}

LegalSet shaderopt::getLegalRules(const Environment &Env) {
  LegalSet Rules =
      LegalValues | LegalSet{Legal::Calls, Legal::Operations, Legal::Bindings};
  if (Env.has(Native::ShaderInterface))
    Rules = Rules | LegalSet{Legal::Locations};
  if (!Env.has(Native::UnstructuredControlFlow))
    Rules = Rules | LegalSet{Legal::ControlFlow};
  return Rules;
}

Expected<LegalSet> shaderopt::parseLegalRules(StringRef Parameters) {
  LegalSet Rules;
  for (StringRef Name : split(Parameters, ';')) {
    if (Name.empty())
      continue;
    if (!Name.consume_front("legal="))
      return makeError(
          "unknown parameter '{0}'; expected legal=<rule or target>", Name);
    const RuleInfo *Found = find_if(
        RuleTable, [&](const RuleInfo &Info) { return Info.Name == Name; });
    if (Found != std::end(RuleTable)) {
      Rules = Rules | LegalSet{Found->Rule};
      continue;
    }
    Expected<Environment> Env = Environment::parse(("target=" + Name).str());
    if (!Env) {
      const auto GetName = [](const RuleInfo &Info) -> StringRef {
        return Info.Name;
      };
      return makeError("{0}, nor one of the rules {1}",
                       toString(Env.takeError()),
                       join(map_range(RuleTable, GetName), ", "));
    }
    Rules = Rules | getLegalRules(*Env);
  }
  return Rules;
}

void VerifyLegalPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  for (const RuleInfo &Info : RuleTable)
    if (Rules.has(Info.Rule))
      OS << Separator << "legal=" << Info.Name;
}

PreservedAnalyses VerifyLegalPass::run(Module &M, ModuleAnalysisManager &AM) {
  const PreservedAnalyses Preserved = ShaderVerifierPass().run(M, AM);
  if (!Rules.empty() && !M.getContext().getDiagHandlerPtr()->HasErrors)
    reportError(M.getContext(), verifyLegal(M, getInterface(M, AM), Rules));
  return Preserved;
}
