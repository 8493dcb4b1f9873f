//===- BuilderCache.cpp - Reuses what is slow to make ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves the declarations of operations out of a finished module and into a new
/// one, and finds float constants by their bits.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/BuilderCache.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

void BuilderCache::reclaim(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      F.dropAllReferences();

  for (Function &F : make_early_inc_range(M)) {
    const OpCode Code = getOpCode(F);
    if (!F.use_empty() || (Code == OpCode::None && !F.getIntrinsicID()))
      continue;
    SmallVectorImpl<Spare> &Known = Spares[unsigned(Code)];
    if (any_of(Known, [&](const Spare &Other) {
          return Other->getFunctionType() == F.getFunctionType() &&
                 Other->getIntrinsicID() == F.getIntrinsicID();
        }))
      continue;
    F.removeFromParent();
    Known.emplace_back(&F);
  }
}

Function *BuilderCache::take(Module &M, OpCode Code,
                             function_ref<bool(const Function *)> Fits) {
  SmallVectorImpl<Spare> &Known = Spares[unsigned(Code)];
  // The most recently used are at the back.
  const auto Found =
      find_if(reverse(Known), [&](const Spare &F) { return Fits(F.get()); });
  if (Found == Known.rend() || M.getNamedValue((*Found)->getName()))
    return nullptr;
  M.getFunctionList().push_back(Found->release());
  Known.erase(std::prev(Found.base()));
  return &M.getFunctionList().back();
}

ConstantFP *&BuilderCache::findFloat(uint32_t Bits) {
  auto &[Known, Float] = Floats[Bits % Floats.size()];
  if (std::exchange(Known, Bits) != Bits)
    Float = nullptr;
  return Float;
}
