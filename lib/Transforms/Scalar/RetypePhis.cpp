//===- RetypePhis.cpp - Gives phis the type of their values ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives phis the type of their values.
///
//===----------------------------------------------------------------------===//

#include "RetypePhis.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

using Web = SmallVector<PHINode *, 8>;

/// The phis that \p Start reaches through operands and users.
static Web collectWeb(PHINode &Start, SmallPtrSetImpl<PHINode *> &Seen) {
  Web Phis = {&Start};
  auto Visit = [&](Value *V) {
    auto *Phi = dyn_cast<PHINode>(V);
    if (Phi && Seen.insert(Phi).second)
      Phis.push_back(Phi);
  };
  for (size_t I = 0; I != Phis.size(); ++I) { // NOLINT(modernize-loop-convert)
    for_each(Phis[I]->incoming_values(), Visit);
    for_each(Phis[I]->users(), Visit);
  }
  return Phis;
}

static bool holdsMasks(const Web &Phis) {
  return Phis[0]->getType()->isIntegerTy(32) && all_of(Phis, [](PHINode *Phi) {
           return all_of(Phi->incoming_values(), [](Value *V) {
             auto *Extend = dyn_cast<SExtInst>(V);
             return Extend ? Extend->getSrcTy()->isIntegerTy(1)
                           : isa<PHINode>(V) || match(V, m_ZeroInt()) ||
                                 match(V, m_AllOnes());
           });
         });
}

/// How many casts are saved if the phis get the type \p T.
static int countSavings(const Web &Phis, Type *T) {
  int Saved = 0;
  for (PHINode *Phi : Phis) {
    for (Value *V : Phi->incoming_values()) {
      if (isa<PHINode, Constant>(V))
        continue;
      const auto *Cast = dyn_cast<BitCastInst>(V);
      Saved += Cast && Cast->getSrcTy() == T ? 1 : -1;
    }
    auto IsCast = [T](User *U) {
      return isa<BitCastInst>(U) && U->getType() == T;
    };
    auto NeedsCast = [&](User *U) { return !isa<PHINode>(U) && !IsCast(U); };
    if (any_of(Phi->users(), IsCast))
      ++Saved;
    if (any_of(Phi->users(), NeedsCast))
      --Saved;
  }
  return Saved;
}

static Type *chooseType(const Web &Phis, ShaderBuilder &B) {
  if (holdsMasks(Phis))
    return B.getInt1Ty();
  Type *Old = Phis[0]->getType();
  Type *Other =
      withWidth(Old->isIntOrIntVectorTy() ? B.getFloatTy() : B.getInt32Ty(),
                getWidth(Old));
  return countSavings(Phis, Other) > 0 ? Other : nullptr;
}

static void retype(const Web &Phis, Type *T, ShaderBuilder &B) {
  Type *Old = Phis[0]->getType();
  const bool Masks = T->isIntegerTy(1);
  SmallDenseMap<Value *, PHINode *, 8> New;
  for (PHINode *Phi : Phis)
    New[Phi] =
        PHINode::Create(T, Phi->getNumOperands(), "", Phi->getIterator());

  SmallDenseMap<BasicBlock *, Value *> ByEdge;
  for (PHINode *Phi : Phis) {
    ByEdge.clear();
    for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values())) {
      Value *&Converted = ByEdge[From];
      B.SetInsertPoint(From->getTerminator());
      if (!Converted)
        Converted = New.lookup(V);
      if (!Converted)
        Converted = Masks ? B.CreateTrunc(V, T) : B.CreateBitCast(V, T);
      New.lookup(Phi)->addIncoming(Converted, From);
    }
  }
  for (PHINode *Phi : Phis) {
    B.SetInsertPoint(Phi->getParent()->getFirstInsertionPt());
    Value *Typed = New.lookup(Phi);
    Phi->replaceAllUsesWith(Masks ? B.CreateSExt(Typed, Old)
                                  : B.CreateBitCast(Typed, Old));
    Phi->eraseFromParent();
  }
}

void shaderopt::retypePhis(Function &F, ShaderBuilder &B) {
  SmallPtrSet<PHINode *, 16> Seen;
  SmallVector<std::pair<Web, Type *>, 2> Changes;
  for (BasicBlock &Block : F) {
    for (PHINode &Phi : Block.phis()) {
      Type *T = Phi.getType();
      if (!isValueType(T) || T->getScalarSizeInBits() != 32 ||
          !Seen.insert(&Phi).second)
        continue;
      Web Phis = collectWeb(Phi, Seen);
      if (Type *Better = chooseType(Phis, B))
        Changes.emplace_back(std::move(Phis), Better);
    }
  }
  for (auto &[Phis, T] : Changes)
    retype(Phis, T, B);
}
