//===- SpreadIndices.cpp - Removes non-uniform indices --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces non-uniform indices into resource arrays with constant ones, for
/// targets that lack them. Each such handle becomes a `select` among the
/// handles of all elements, which Choices.h then resolves.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/SpreadIndices.h"
#include "Choices.h"
#include "Steps.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static Value *chooseElement(HandleOp &Handle, unsigned Count) {
  ShaderBuilder B(&Handle);
  Value *Choice = nullptr;
  for (unsigned Number = 0; Number != Count; ++Number) {
    Value *Index = B.getIndex(Number);
    Value *Element = B.createHandle(Handle.getType(), Handle.getResource(),
                                    Index, /*NonUniform=*/false);
    Choice = Choice ? B.CreateSelect(B.CreateICmpEQ(Handle.getIndex(), Index),
                                     Element, Choice)
                    : Element;
  }
  return Choice;
}

static Expected<bool> spreadIndices(Module &M, Interface &IF,
                                    SpreadOptions Options) {
  auto GetCount = [&](Instruction &I) -> unsigned {
    auto *Handle = dyn_cast<HandleOp>(&I);
    if (!Handle)
      return 0;
    const Resource &R = IF.Resources[Handle->getResource()];
    const size_t Kind = to_underlying(R.Descriptor);
    const bool Spreads = Handle->getNonUniform()
                             ? !Options.Kept[Kind]
                             : Options.Constant[Kind] && R.IsArray &&
                                   !isa<Constant>(Handle->getIndex());
    return Spreads && R.Count <= MaxChoices ? R.Count : 0;
  };
  if (none_of(IF.Resources, [](const Resource &R) { return R.IsArray; }))
    return false;

  SetVector<Value *> Roots;
  SetVector<Instruction *> Users;
  for (Instruction *Handle : findInstructions(M, GetCount)) {
    for (User *U : Handle->users())
      if (isa<CallInst>(U))
        Users.insert(cast<Instruction>(U));
    Value *Choice = chooseElement(*cast<HandleOp>(Handle), GetCount(*Handle));
    replace(*Handle, Choice);
    Roots.insert(Choice);
  }
  if (Roots.empty())
    return false;

  Choices Elements("shader-spread-indices", Roots.getArrayRef());
  ArrayRef<Value *> Leaves = Elements.getLeaves();
  if (Error E = Elements.findOrigins(to_vector(seq<unsigned>(Leaves.size())),
                                     "resource"))
    return E;
  auto GetLeaf = [&](ShaderBuilder &, unsigned Origin, Value *) {
    return Leaves[Origin];
  };
  for (auto Work = Users.takeVector(); !Work.empty();) {
    Instruction *Access = Work.pop_back_val();
    Use *Chosen = find_if(Access->operands(), [&](Value *V) {
      return isa<SelectInst>(V) && Roots.contains(V);
    });
    if (Chosen != Access->op_end())
      if (Error E = Elements.resolve(*Chosen, GetLeaf, Work))
        return E;
  }
  eraseDeadCode(M);
  return true;
}

PreservedAnalyses SpreadIndicesPass::run(Module &M, ModuleAnalysisManager &AM) {
  return runStep(
      [&](Module &, Interface &IF) { return spreadIndices(M, IF, Options); }, M,
      AM);
}

void SpreadIndicesPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  for (size_t Kind = 0; Kind != Options.Kept.size(); ++Kind) {
    if (Options.Kept[Kind])
      OS << Separator << "keep=" << getEnumName(Descriptor(Kind));
    if (Options.Constant[Kind])
      OS << Separator << "constant=" << getEnumName(Descriptor(Kind));
  }
}

Expected<SpreadOptions> shaderopt::parseSpreadOptions(StringRef Parameters) {
  SpreadOptions Options;
  for (const StringRef Item : split(Parameters, ';')) {
    const auto [Name, Value] = Item.split('=');
    if (const auto Kind = parseEnum<Descriptor>(Value); Kind && Name == "keep")
      Options.Kept.set(to_underlying(*Kind));
    else if (Kind && Name == "constant")
      Options.Constant.set(to_underlying(*Kind));
    else if (!Item.empty())
      return makeError("unknown parameter '{0}'; expected keep=<descriptor> or "
                       "constant=<descriptor>",
                       Item);
  }
  return Options;
}
