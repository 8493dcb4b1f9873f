//===- VerifyVariables.cpp - Checks global variables ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows the uses of each constant and of each incoming payload.
///
//===----------------------------------------------------------------------===//

#include "VerifyVariables.h"
#include "shaderopt/IR/Types.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

static Error verifyNotWritten(const GlobalVariable &G) {
  SmallSetVector<const Value *, 8> Pointers;
  Pointers.insert(&G);
  for (size_t Next = 0; Next != Pointers.size(); ++Next)
    for (const User *U : Pointers[Next]->users()) {
      if (isa<GEPOperator>(U))
        Pointers.insert(U);
      else if (const auto *Store = dyn_cast<StoreInst>(U);
               Store && Store->getPointerOperand() == Pointers[Next])
        return makeError("the constant '{0}' is written to", G.getName());
    }
  return Error::success();
}

/// Checks that each function uses at most one incoming payload, and one set of
/// hit attributes.
static Error verifyIncomingVariables(const Module &M) {
  SmallDenseMap<std::pair<const Function *, unsigned>, const Value *> Used;
  for (const GlobalVariable &G : M.globals()) {
    const unsigned Space = G.getAddressSpace();
    if (!is_contained({TaskPayloadSpace, IncomingRayPayloadSpace,
                       HitAttributeSpace, IncomingCallableDataSpace},
                      Space))
      continue;
    SmallSetVector<const User *, 8> Users(from_range, G.users());
    for (size_t Next = 0; Next != Users.size(); ++Next) {
      const auto *I = dyn_cast<Instruction>(Users[Next]);
      if (!I)
        Users.insert_range(Users[Next]->users());
      else if (Used.try_emplace({I->getFunction(), Space}, &G).first->second !=
               &G)
        return makeError("'{0}' uses two variables in address space {1}",
                         I->getFunction()->getName(), Space);
    }
  }
  return Error::success();
}

Error shaderopt::verifyVariables(const Module &M) {
  if (Error E = verifyIncomingVariables(M))
    return E;
  for (const GlobalVariable &G : M.globals())
    if (G.isConstant())
      if (Error E = verifyNotWritten(G))
        return E;
  return Error::success();
}
