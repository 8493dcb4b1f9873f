//===- Registers.cpp - Builds SSA from register reads and writes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// After Braun and others, "Simple and Efficient Construction of Static Single
/// Assignment Form" (2013), but without recursion, and with the phis that no
/// read asked for kept out of the IR until they prove to be needed.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Registers.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace shaderopt;

static Value *getZero(Type *T) {
  return T->isTargetExtTy() ? PoisonValue::get(T) : Constant::getNullValue(T);
}

/// A register's content as \p T. What was written with another size is gone.
static Value *reinterpret(ShaderBuilder &B, Value *V, Type *T) {
  if (V && V->getType() == T)
    return V;
  return V && CastInst::isBitCastable(V->getType(), T) ? B.CreateBitCast(V, T)
                                                       : getZero(T);
}

static PHINode *createPhi(BasicBlock *Block, Type *T) {
  PHINode *Phi = PHINode::Create(T, /*NumReservedValues=*/2);
  Phi->insertInto(Block, Block->begin());
  return Phi;
}

void Registers::write(unsigned Register, Value *V) {
  Values[{B.GetInsertBlock(), Register}] = V;
}

Value *Registers::lookUp(unsigned Register, Type *T) {
  BasicBlock *Block = B.GetInsertBlock();
  SmallVector<BasicBlock *, 8> Path;
  Value *V;
  while (!(V = Values.lookup({Block, Register}))) {
    Path.push_back(Block);
    // Unreachable blocks may be each other's only predecessors.
    BasicBlock *Parent =
        Path.size() <= Parents.size() ? Parents.lookup(Block) : nullptr;
    if (Parent) {
      Block = Parent;
      continue;
    }
    if (Block->isEntryBlock())
      return getZero(T);
    V = Pending.emplace_back(createPhi(Block, T), Register).first;
    break;
  }
  for (BasicBlock *Passed : Path)
    Values[{Passed, Register}] = V;
  return V;
}

Value *Registers::read(unsigned Register, Type *T) {
  return reinterpret(B, lookUp(Register, T), T);
}

Value *Registers::readAnyType(unsigned Register, Type *Fallback) {
  return lookUp(Register, Fallback);
}

void Registers::seal(BasicBlock *Block) {
  if (BasicBlock *Parent = Block->getUniquePredecessor())
    Parents[Block] = Parent;
}

namespace {

struct Merge;

/// A register's content: a value, a merge, or with neither, the initial 0.
struct Content {
  Value *V = nullptr;
  Merge *M = nullptr;

  bool operator==(const Content &Other) const {
    return V == Other.V && M == Other.M;
  }
};

/// A register at the start of a block.
struct Merge {
  BasicBlock *Block;
  unsigned Register;
  Type *T;
  PHINode *Phi;
  /// One for each edge. One from an unreachable block is the merge itself.
  SmallVector<Content, 2> Incoming = {};
  SmallVector<Merge *, 2> Users = {};
  /// The one content that reaches it, if no phi is needed.
  std::optional<Content> Same = {};
};

class PhiPlacer {
public:
  using ValueMap = DenseMap<std::pair<BasicBlock *, unsigned>, Value *>;

  PhiPlacer(ShaderBuilder &B, Function &F, const ValueMap &Values)
      : B(B), Values(Values) {
    for (BasicBlock *Block : depth_first_ext(&F, Reachable))
      (void)Block;
  }

  void addRead(PHINode *Phi, unsigned Register) {
    ByPhi[Phi] = addMerge(Phi->getParent(), Register, Phi->getType(), Phi);
  }

  void connect();
  void prune();
  void materialize();

private:
  Merge *addMerge(BasicBlock *Block, unsigned Register, Type *T, PHINode *Phi) {
    return Merges.emplace_back(new (Allocator.Allocate())
                                   Merge{Block, Register, T, Phi});
  }

  Content getAtEnd(BasicBlock *Block, const Merge &User);
  static Content resolve(Content C);
  Value *getValue(Content C, Type *T);

  ShaderBuilder &B;
  const ValueMap &Values;
  df_iterator_default_set<BasicBlock *, 32> Reachable;
  SpecificBumpPtrAllocator<Merge> Allocator;
  SmallVector<Merge *, 0> Merges;
  DenseMap<Value *, Merge *> ByPhi;
  DenseMap<std::pair<BasicBlock *, unsigned>, Merge *> ByPlace;
};

} // namespace

Content PhiPlacer::getAtEnd(BasicBlock *Block, const Merge &User) {
  if (Value *V = Values.lookup({Block, User.Register})) {
    Merge *M = isa<PHINode>(V) ? ByPhi.lookup(V) : nullptr;
    if (M)
      return {nullptr, M};
    // A written 0 is the same as the initial one, whatever its type.
    auto *C = dyn_cast<Constant>(V);
    return {C && C->isNullValue() ? nullptr : V, nullptr};
  }
  if (Block->isEntryBlock())
    return {};
  Merge *&M = ByPlace[{Block, User.Register}];
  if (!M)
    M = addMerge(Block, User.Register, User.T, nullptr);
  return {nullptr, M};
}

void PhiPlacer::connect() {
  // The list grows on the way. NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t I = 0; I != Merges.size(); ++I) {
    Merge *M = Merges[I];
    for (BasicBlock *From : predecessors(M->Block)) {
      const Content C =
          Reachable.contains(From) ? getAtEnd(From, *M) : Content{nullptr, M};
      M->Incoming.push_back(C);
      if (C.M)
        C.M->Users.push_back(M);
    }
  }
}

Content PhiPlacer::resolve(Content C) {
  Content End = C;
  while (End.M && End.M->Same)
    End = *End.M->Same;
  while (C.M && C.M->Same)
    C = std::exchange(*C.M->Same, End);
  return End;
}

void PhiPlacer::prune() {
  SmallVector<Merge *, 0> Work(Merges);
  while (!Work.empty()) {
    Merge *M = Work.pop_back_val();
    if (M->Same)
      continue;
    std::optional<Content> Only;
    const bool Trivial = all_of(M->Incoming, [&](Content C) {
      C = resolve(C);
      if (C.M != M && !Only)
        Only = C;
      return C.M == M || C == *Only;
    });
    if (!Trivial)
      continue;
    M->Same = Only.value_or(Content());
    for (Merge *User : M->Users) {
      if (User->Same)
        continue;
      Work.push_back(User);
      if (M->Same->M)
        M->Same->M->Users.push_back(User);
    }
  }
}

Value *PhiPlacer::getValue(Content C, Type *T) {
  C = resolve(C);
  return reinterpret(B, C.M ? C.M->Phi : C.V, T);
}

void PhiPlacer::materialize() {
  for (Merge *M : Merges)
    if (!M->Same && !M->Phi)
      M->Phi = createPhi(M->Block, M->T);

  SmallDenseMap<BasicBlock *, Value *> ByEdge;
  for (Merge *M : Merges) {
    if (M->Same)
      continue;
    // All edges from one block must carry one value.
    ByEdge.clear();
    for (auto [From, C] : zip(predecessors(M->Block), M->Incoming)) {
      Value *&V = ByEdge[From];
      B.SetInsertPoint(From->getTerminator());
      if (!V)
        V = getValue(C, M->T);
      M->Phi->addIncoming(V, From);
    }
  }

  for (Merge *M : Merges) {
    if (!M->Same || !M->Phi)
      continue;
    // Only a cast needs a place, and finding that takes a walk over the phis.
    const Content C = resolve(*M->Same);
    Value *V = C.M ? C.M->Phi : C.V;
    if (V && V->getType() != M->T)
      B.SetInsertPoint(M->Block->getFirstInsertionPt());
    M->Phi->replaceAllUsesWith(reinterpret(B, V, M->T));
    M->Phi->eraseFromParent();
  }
}

void Registers::finish() {
  if (!Pending.empty()) {
    BasicBlock *Current = B.GetInsertBlock();
    PhiPlacer Placer(B, *Pending.front().first->getFunction(), Values);
    for (auto [Phi, Register] : Pending)
      Placer.addRead(Phi, Register);
    Placer.connect();
    Placer.prune();
    Placer.materialize();
    B.SetInsertPoint(Current);
  }
  Values.clear();
  Parents.clear();
  Pending.clear();
}
