//===- Registers.cpp - Builds SSA from register reads and writes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Places the phis for registers, following Braun et al., "Simple and Efficient
/// Construction of Static Single Assignment Form" (2013). Unlike the paper, it
/// does not recurse, and it creates a phi in the IR only after trivial phis
/// have been pruned.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Registers.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/PointerUnion.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace shaderopt;

/// The limit on pairs of a register and a block in which it is live. Each costs
/// memory, so a short input could otherwise take gigabytes.
static constexpr size_t MaxPlaces = 1 << 22;

static Value *getZero(Type *T) {
  return T->isTargetExtTy() ? PoisonValue::get(T) : Constant::getNullValue(T);
}

/// Reinterprets a register's content as \p T. A value of another size reads as
/// zero.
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
  if (Values.size() > MaxPlaces)
    return getZero(T);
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
    V = Block->isEntryBlock()
            ? getZero(T)
            : Pending.emplace_back(createPhi(Block, T), Register).first;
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

/// A register's content: a value, a merge, or if it is null, the initial 0.
using Content = PointerUnion<Value *, Merge *>;

/// A link in a list of merges.
struct MergeLink {
  Merge *M;
  MergeLink *Next;
};

} // namespace

/// `Merge` holds a `Content`, which needs this before `Merge` is complete.
template <> struct llvm::PointerLikeTypeTraits<Merge *> {
  static void *getAsVoidPointer(Merge *M) { return M; }
  static Merge *getFromVoidPointer(void *P) { return static_cast<Merge *>(P); }
  static constexpr int NumLowBitsAvailable = 2;
};

namespace {

/// A candidate phi: the value of a register at the start of a block.
struct Merge {
  /// The block's number.
  unsigned Block;
  /// Whether all predecessors give the same content, `Same`, so that no phi is
  /// needed.
  bool IsTrivial;
  Type *T;
  PHINode *Phi;
  Content Same;
  /// The content on each incoming edge. For an unreachable predecessor it is
  /// the merge itself.
  Content *Incoming;
  MergeLink *Users;
};

/// Blocks are named by their numbers, and registers are traced one at a time,
/// so that a long function's walk stays within a few dense arrays.
class PhiPlacer {
public:
  using ValueMap = DenseMap<std::pair<BasicBlock *, unsigned>, Value *>;
  using Read = std::pair<PHINode *, unsigned>;

  PhiPlacer(ShaderBuilder &B, Function &F, const ValueMap &Values);

  /// Finds the incoming values of \p Reads. Returns false, and leaves the IR
  /// unchanged, if that exceeds `MaxPlaces`.
  bool connect(ArrayRef<Read> Reads);
  void prune();
  void materialize();

private:
  struct BlockInfo {
    BasicBlock *BB = nullptr;
    /// One for each edge, from `Edges[FirstEdge]` on.
    unsigned FirstEdge = 0, NumEdges = 0;
    bool IsReachable = false;
    /// The register that was last traced through it, and its last content here.
    unsigned Register = ~0U;
    Content AtEnd;
  };

  ArrayRef<unsigned> getPredecessors(unsigned Block) const {
    return ArrayRef(Edges).slice(Blocks[Block].FirstEdge,
                                 Blocks[Block].NumEdges);
  }
  Merge *addMerge(unsigned Block, Type *T, PHINode *Phi) {
    return Merges.emplace_back(new (Allocator) Merge{Block, false, T, Phi});
  }

  Content describe(Value *V) const;
  Content getAtEnd(unsigned Block, unsigned Register, Type *T);
  void connect(Merge &M, unsigned Register);
  static Content resolve(Content C);
  static Value *getValue(Content C);

  ShaderBuilder &B;
  const ValueMap &Values;
  SmallVector<BlockInfo, 16> Blocks;
  SmallVector<unsigned, 32> Edges;
  BumpPtrAllocator Allocator;
  SmallVector<Merge *, 32> Merges;
  DenseMap<Value *, Merge *> ByPhi;
  /// How often a register has been traced through a block.
  size_t NumPlaces = 0;
};

} // namespace

PhiPlacer::PhiPlacer(ShaderBuilder &B, Function &F, const ValueMap &Values)
    : B(B), Values(Values), Blocks(F.getMaxBlockNumber()) {
  for (BasicBlock &BB : F) {
    BlockInfo &Info = Blocks[BB.getNumber()];
    Info.BB = &BB;
    Info.FirstEdge = Edges.size();
    for (const BasicBlock *From : predecessors(&BB))
      Edges.push_back(From->getNumber());
    Info.NumEdges = Edges.size() - Info.FirstEdge;
  }
  SmallVector<const BasicBlock *, 16> Work = {&F.getEntryBlock()};
  while (!Work.empty()) {
    const BasicBlock *BB = Work.pop_back_val();
    if (!std::exchange(Blocks[BB->getNumber()].IsReachable, true))
      append_range(Work, successors(BB));
  }
}

Content PhiPlacer::describe(Value *V) const {
  if (Merge *M = isa<PHINode>(V) ? ByPhi.lookup(V) : nullptr)
    return M;
  // A written 0 is the same as the initial one, whatever its type.
  auto *C = dyn_cast<Constant>(V);
  return C && C->isNullValue() ? Content() : V;
}

/// \p Block is reachable, so the walk up through single predecessors
/// terminates.
Content PhiPlacer::getAtEnd(unsigned Block, unsigned Register, Type *T) {
  unsigned Top = Block;
  for (; Blocks[Top].Register != Register; Top = getPredecessors(Top)[0]) {
    BlockInfo &Info = Blocks[Top];
    ++NumPlaces;
    if (Value *V = Values.lookup({Info.BB, Register}))
      Info.AtEnd = describe(V);
    else if (Info.NumEdges == 1)
      continue;
    else
      Info.AtEnd = Info.NumEdges ? addMerge(Top, T, nullptr) : Content();
    Info.Register = Register;
    break;
  }
  for (; Block != Top; Block = getPredecessors(Block)[0]) {
    Blocks[Block].Register = Register;
    Blocks[Block].AtEnd = Blocks[Top].AtEnd;
  }
  return Blocks[Top].AtEnd;
}

void PhiPlacer::connect(Merge &M, unsigned Register) {
  const ArrayRef<unsigned> Predecessors = getPredecessors(M.Block);
  M.Incoming = Allocator.Allocate<Content>(Predecessors.size());
  for (auto [Index, From] : enumerate(Predecessors)) {
    const Content C =
        Blocks[From].IsReachable ? getAtEnd(From, Register, M.T) : &M;
    new (&M.Incoming[Index]) Content(C);
    if (auto *Used = dyn_cast_if_present<Merge *>(C))
      Used->Users = new (Allocator) MergeLink{&M, Used->Users};
  }
}

bool PhiPlacer::connect(ArrayRef<Read> Reads) {
  ByPhi.reserve(Reads.size());
  SmallVector<std::pair<unsigned, unsigned>, 32> ByRegister;
  for (auto [Phi, Register] : Reads) {
    ByRegister.emplace_back(Register, Merges.size());
    ByPhi[Phi] = addMerge(Phi->getParent()->getNumber(), Phi->getType(), Phi);
  }
  std::sort(ByRegister.begin(), ByRegister.end());
  size_t Next = Merges.size();
  for (auto [Register, Index] : ByRegister) {
    connect(*Merges[Index], Register);
    for (; Next != Merges.size(); ++Next)
      connect(*Merges[Next], Register);
    if (NumPlaces > MaxPlaces)
      return false;
  }
  return true;
}

Content PhiPlacer::resolve(Content C) {
  const auto AsTrivial = [](Content Link) {
    auto *M = dyn_cast_if_present<Merge *>(Link);
    return M && M->IsTrivial ? M : nullptr;
  };
  Content End = C;
  while (const Merge *M = AsTrivial(End))
    End = M->Same;
  while (Merge *M = AsTrivial(C))
    C = std::exchange(M->Same, End);
  return End;
}

void PhiPlacer::prune() {
  SmallVector<Merge *, 32> Work(Merges);
  while (!Work.empty()) {
    Merge *M = Work.pop_back_val();
    if (M->IsTrivial)
      continue;
    std::optional<Content> Only;
    const auto IsOnly = [&](Content C) {
      C = resolve(C);
      if (C != Content(M) && !Only)
        Only = C;
      return C == Content(M) || C == *Only;
    };
    if (!all_of(ArrayRef(M->Incoming, Blocks[M->Block].NumEdges), IsOnly))
      continue;
    M->IsTrivial = true;
    M->Same = Only.value_or(Content());
    auto *Heir = dyn_cast_if_present<Merge *>(M->Same);
    while (MergeLink *User = M->Users) {
      M->Users = User->Next;
      if (User->M->IsTrivial)
        continue;
      Work.push_back(User->M);
      if (Heir)
        User->Next = std::exchange(Heir->Users, User);
    }
  }
}

/// Null for the initial 0.
Value *PhiPlacer::getValue(Content C) {
  C = resolve(C);
  if (const auto *M = dyn_cast_if_present<Merge *>(C))
    return M->Phi;
  return dyn_cast_if_present<Value *>(C);
}

void PhiPlacer::materialize() {
  for (Merge *M : Merges)
    if (!M->IsTrivial && !M->Phi)
      M->Phi = createPhi(Blocks[M->Block].BB, M->T);

  for (Merge *M : Merges) {
    if (M->IsTrivial)
      continue;
    // All edges from one block must carry one value, and so share one cast.
    SmallDenseMap<BasicBlock *, Value *> Casts;
    for (auto [Index, Number] : enumerate(getPredecessors(M->Block))) {
      BasicBlock *From = Blocks[Number].BB;
      Value *V = getValue(M->Incoming[Index]);
      if (!V || V->getType() != M->T) {
        Value *&Cast = Casts[From];
        B.SetInsertPoint(From->getTerminator());
        V = Cast = Cast ? Cast : reinterpret(B, V, M->T);
      }
      M->Phi->addIncoming(V, From);
    }
  }

  for (Merge *M : Merges) {
    if (!M->IsTrivial || !M->Phi)
      continue;
    // Only a cast needs an insertion point, and finding one walks over all
    // phis.
    Value *V = getValue(M->Same);
    if (V && V->getType() != M->T)
      B.SetInsertPoint(Blocks[M->Block].BB->getFirstInsertionPt());
    M->Phi->replaceAllUsesWith(reinterpret(B, V, M->T));
    M->Phi->eraseFromParent();
  }
}

void Registers::finish() {
  bool Fits = Values.size() <= MaxPlaces;
  if (Fits && !Pending.empty()) {
    BasicBlock *Current = B.GetInsertBlock();
    PhiPlacer Placer(B, *Pending.front().first->getFunction(), Values);
    Fits = Placer.connect(Pending);
    if (Fits) {
      Placer.prune();
      Placer.materialize();
    }
    B.SetInsertPoint(Current);
  }
  if (!Fits) {
    reportError(
        B.getContext(),
        makeError(
            pastLimit("the shader is too large: its registers times the blocks "
                      "in which each is live exceed the limit of {0}"),
            MaxPlaces));
    for (PHINode *Phi : make_first_range(Pending)) {
      Phi->replaceAllUsesWith(getZero(Phi->getType()));
      Phi->eraseFromParent();
    }
  }
  Values.clear();
  Parents.clear();
  Pending.clear();
}
