//===- Origins.cpp - Where values come from -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the origins of values by walking backwards from them, with the facts
/// of PathFacts.h. A value that is reached on several paths keeps the facts
/// that they share, and is visited again when it loses one.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/Origins.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// The most values, arms and stores that the analysis of a function looks at.
static constexpr size_t MaxWork = 1 << 21;
/// How many operations deep a range is computed, and an address taken apart.
static constexpr unsigned MaxDepth = 8;

const DominatorTree &OriginAnalysis::getTree() {
  if (!Tree)
    Tree.emplace(F);
  return *Tree;
}

bool OriginAnalysis::spend(size_t Amount) {
  Spent += Amount;
  return Spent <= MaxWork;
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// The array of words into which \p Pointer is an index.
static GlobalVariable *getArray(Value *Pointer) {
  auto *Element = dyn_cast<GEPOperator>(Pointer);
  auto *Array =
      Element ? dyn_cast<GlobalVariable>(Element->getOperand(0)) : nullptr;
  if (!Array || Element->getNumIndices() != 2 ||
      Element->getSourceElementType() != Array->getValueType() ||
      !Element->getResultElementType()->isIntegerTy(32) ||
      !match(Element->getOperand(1), m_Zero()) ||
      !Element->getOperand(2)->getType()->isIntegerTy(32))
    return nullptr;
  return Array;
}

/// Whether all invocations always have the same value of \p V.
static bool isFixedWord(const Value *V) {
  const auto *Load = dyn_cast<BufferLoadOp>(V);
  const auto *Handle = Load ? dyn_cast<HandleOp>(Load->getBuffer()) : nullptr;
  return Handle && isHandle(Handle->getType(), HandleKind::Buffer) &&
         isa<Constant>(Handle->getIndex()) && isa<Constant>(Load->getIndex());
}

OriginAnalysis::Location OriginAnalysis::locate(Value *Pointer) {
  Location Where;
  Value *Index = cast<GEPOperator>(Pointer)->getOperand(2), *Bytes;
  uint64_t Number;
  if (match(Index, m_ConstantInt(Number)))
    Bytes = ConstantInt::get(Index->getType(), uint32_t(Number * 4));
  else if (!match(Index, m_LShr(m_Value(Bytes), m_SpecificInt(2))))
    return {Pointer};

  const auto GetBits = [](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    auto *Known = dyn_cast<ConstantInt>(V);
    return I       ? computeKnownBits(I, I->getDataLayout())
           : Known ? KnownBits::makeConstant(Known->getValue())
                   : KnownBits(32);
  };
  Where.Bits =
      KnownBits::lshr(GetBits(Bytes), KnownBits::makeConstant({32, 2}));
  Where.Base = Bytes;
  Value *Rest;
  for (unsigned Step = 0;
       Step != MaxDepth &&
       match(Where.Base, m_c_Add(m_Value(Rest), m_ConstantInt(Number)));
       ++Step) {
    Where.Base = Rest;
    Where.Offset += Number;
  }
  if (match(Where.Base, m_ConstantInt(Number))) {
    Where.Base = nullptr;
    Where.Offset += Number;
  }

  Where.Span = ConstantRange(APInt(32, 0));
  SmallVector<Value *, 4> Terms = {Bytes};
  for (unsigned Step = 0; !Terms.empty(); ++Step) {
    Value *Term = Terms.pop_back_val(), *X, *Y;
    if (Step < MaxDepth && match(Term, m_Add(m_Value(X), m_Value(Y))))
      Terms.append({X, Y});
    else if (!Where.Frame && isFixedWord(Term))
      Where.Frame = Term;
    else
      Where.Span = Where.Span.add(
          ConstantRange::fromKnownBits(GetBits(Term), /*IsSigned=*/false));
  }
  return Where;
}

const OriginAnalysis::Writes &OriginAnalysis::getWrites(GlobalVariable &Array) {
  auto [Entry, IsNew] = WritesByArray.try_emplace(&Array);
  if (!IsNew)
    return Entry->second;
  for (Instruction &I : instructions(F)) {
    Value *Pointer = isa<StoreInst>(I)        ? I.getOperand(1)
                     : isa<SharedAtomicOp>(I) ? I.getOperand(0)
                                              : nullptr;
    if (Pointer && getUnderlyingObject(Pointer) == &Array)
      Entry->second[I.getParent()].push_back(
          {&I, getArray(Pointer) ? locate(Pointer) : Location{Pointer}});
  }
  return Entry->second;
}

/// Makes the values of the stores that may reach \p Load the inputs of \p N.
void OriginAnalysis::findStores(Origin &N, LoadInst &Load) {
  GlobalVariable *Array = getArray(Load.getPointerOperand());
  if (!Array || Array->isConstant() || !Load.getType()->isIntegerTy(32))
    return;
  const Writes &All = getWrites(*Array);
  const Location Read = locate(Load.getPointerOperand());
  const auto IsSame = [](Value *A, Value *B) {
    return A == B || (A && B && isFixedWord(A) && isSameValue(A, B));
  };
  SmallSetVector<Value *, 2> Stored;
  bool IsOpaque = false;
  const auto Include = [&](const Write &W) {
    if (KnownBits::eq(W.Where.Bits, Read.Bits) == false ||
        (IsSame(W.Where.Frame, Read.Frame) &&
         W.Where.Span.intersectWith(Read.Span).isEmptySet()))
      return;
    IsOpaque |=
        !isa<StoreInst>(W.I) || !W.I->getOperand(0)->getType()->isIntegerTy(32);
    Stored.insert(W.I->getOperand(0));
  };

  // All stores count in two cases: in shared memory, where any invocation's may
  // reach the load, and on a path that recomputes the base, which may then
  // differ.
  bool TakesAll = Array->getAddressSpace() != PrivateSpace;
  auto *Base = dyn_cast_or_null<Instruction>(Read.Base);
  SmallVector<Instruction *, 8> Work = {&Load};
  SmallPtrSet<BasicBlock *, 8> Seen;
  SmallPtrSet<Instruction *, 2> Exact;
  // Includes the writes of one block that precede From, the latest first.
  // Returns whether one of them certainly writes the word that is read, and so
  // hides all earlier ones.
  const auto IncludeUntilOverwritten = [&](ArrayRef<Write> Here,
                                           const Instruction *From) {
    for (const Write &W : reverse(Here)) {
      if (!W.I->comesBefore(From))
        continue;
      const bool HasSameBase = IsSame(W.Where.Base, Read.Base);
      if (HasSameBase && W.Where.Offset != Read.Offset)
        continue;
      Include(W);
      if (HasSameBase) {
        Exact.insert(W.I);
        return true;
      }
    }
    return false;
  };
  while (!Work.empty() && !TakesAll) {
    Instruction *From = Work.pop_back_val();
    BasicBlock *Block = From->getParent();
    const auto *Found = All.find(Block);
    const ArrayRef<Write> Here =
        Found == All.end() ? ArrayRef<Write>() : Found->second;
    if (!spend(1 + Here.size()))
      return;
    if (IncludeUntilOverwritten(Here, From))
      continue;
    TakesAll = Base && Base->getParent() == Block && !isFixedWord(Base);
    for (BasicBlock *Predecessor : predecessors(Block))
      if (Seen.insert(Predecessor).second)
        Work.push_back(Predecessor->getTerminator());
  }
  if (TakesAll) {
    for (const auto &[Block, Here] : All) {
      if (!spend(Here.size()))
        return;
      for_each(Here, Include);
    }
  }
  if (IsOpaque || Stored.empty())
    return;
  N.Inputs.assign(Stored.begin(), Stored.end());
  const bool HasOneStore = !TakesAll && Stored.size() == 1 && Exact.size() == 1;
  const bool IsCopy = HasOneStore && getTree().dominates(*Exact.begin(), &Load);
  N.Is = IsCopy ? Origin::Copy : Origin::Reload;
}

//===----------------------------------------------------------------------===//
// Traces
//===----------------------------------------------------------------------===//

/// Finds the `select` that is the only consumer of an instruction's result, as
/// in predicated code. Returns its condition, and the value of that for which
/// the result is used.
static std::pair<Value *, bool> findGuard(Instruction &User) {
  constexpr unsigned MaxUses = 32;
  std::pair<Value *, bool> Guard = {};
  SmallVector<Instruction *, 8> Work = {&User};
  for (unsigned Count = 0; !Work.empty();) {
    Instruction *I = Work.pop_back_val();
    if (I->mayWriteToMemory() && !isa<SampleOp, TextureLodOp>(I))
      return {};
    for (Use &U : I->uses()) {
      auto *Next = cast<Instruction>(U.getUser());
      if (++Count > MaxUses || isa<PHINode>(Next) || Next->isTerminator() ||
          isa<MaxwellSwizzleAddOp, DerivXOp, DerivYOp>(Next))
        return {};
      if (!isa<SelectInst>(Next) || U.getOperandNo() == 0) {
        Work.push_back(Next);
        continue;
      }
      const std::pair Side(Next->getOperand(0), U.getOperandNo() == 1);
      if (Next->getParent() != User.getParent() ||
          !Side.first->getType()->isIntegerTy(1) ||
          (Guard.first && Guard != Side))
        return {};
      Guard = Side;
    }
  }
  return Guard;
}

PathFacts OriginAnalysis::getFacts(Instruction &User) {
  PathFacts Known;
  const auto [Guard, Holds] = findGuard(User);
  // Code that never runs keeps the nearest facts, which agree with each other.
  if (!Guard || Known.assume(Guard, Holds))
    std::ignore = Known.assumeReached(User.getParent(), getTree());
  return Known;
}

void OriginAnalysis::expandChoice(Origin &N, SmallVectorImpl<Arrival> &Work,
                                  bool UsesFacts) {
  auto *I = cast<Instruction>(N.V);
  auto *Phi = dyn_cast<PHINode>(I);
  N.Is = Origin::Choice;
  N.Inputs.resize(I->getNumOperands() - !Phi);
  for (auto [Number, Arm] : enumerate(drop_begin(I->operand_values(), !Phi))) {
    PathFacts Known = N.Known;
    if (UsesFacts) {
      BasicBlock *From = Phi ? Phi->getIncomingBlock(Number) : nullptr;
      if (Phi ? !Known.retreat(From, I->getParent(), getTree()) ||
                    !Known.assumeEdge(From, I->getParent()) ||
                    !Known.assumeReached(From, getTree())
              : !Known.assume(I->getOperand(0), Number == 0) ||
                    !Known.transfer(I, Arm))
        continue;
    }
    N.Inputs[Number] = Arm;
    Work.emplace_back(Arm, std::move(Known));
  }
}

void OriginAnalysis::expand(Origin &N, SmallVectorImpl<Arrival> &Work,
                            Follower Follow, bool UsesFacts) {
  auto *I = dyn_cast<Instruction>(N.V);
  if (!I || !(I->getType()->isIntegerTy(32) || I->getType()->isFloatTy()))
    return;
  // A phi's arm takes a walk over the dominators.
  constexpr unsigned ArmCost = 16;
  if (!spend(isa<PHINode>(I) ? ArmCost * I->getNumOperands() : 1)) {
    N = {I};
    return;
  }
  if (isa<PHINode, SelectInst>(I))
    return expandChoice(N, Work, UsesFacts);

  if (N.Is != Origin::Source) {
    // Only the facts have changed.
  } else if (isa<BitCastInst>(I) &&
             !I->getOperand(0)->getType()->isVectorTy()) {
    N.Is = Origin::Copy;
    N.Inputs = {I->getOperand(0)};
  } else if (auto *Load = dyn_cast<LoadInst>(I)) {
    findStores(N, *Load);
  } else if (is_contained(
                 {OpCode::WaveShuffle, OpCode::QuadRead, OpCode::QuadSwap},
                 getOpCode(I))) {
    N.Is = Origin::Shuffle;
    N.Inputs = {I->getOperand(0)};
  } else if (Follow) {
    append_range(N.Inputs, Follow(*I));
    N.Is = N.Inputs.empty() ? Origin::Source : Origin::Computed;
  }
  for (Value *Input : N.Inputs) {
    // The facts hold for this invocation at this point, so they do not carry
    // through a shuffle or through memory.
    PathFacts Known = N.Known;
    if (N.Is == Origin::Shuffle || N.Is == Origin::Reload ||
        (N.Is == Origin::Copy && !Known.transfer(I, Input)))
      Known = {};
    Work.emplace_back(Input, std::move(Known));
  }
}

/// Puts each node after its inputs, but for those that may close a cycle.
static void sortNodes(Trace &T) {
  SmallVector<Origin, 2> Sorted;
  Sorted.reserve(T.Nodes.size());
  SmallVector<bool, 32> Seen(T.Nodes.size());
  // A node, and whether its inputs have been pushed.
  SmallVector<std::pair<unsigned, bool>, 16> Stack;
  for (const unsigned Root : seq(T.Nodes.size())) {
    Stack.emplace_back(Root, false);
    while (!Stack.empty()) {
      const auto [Number, Expanded] = Stack.pop_back_val();
      Origin &N = T.Nodes[Number];
      if (Expanded) {
        Sorted.push_back(std::move(N));
      } else if (!std::exchange(Seen[Number], true)) {
        Stack.emplace_back(Number, true);
        if (!isa<PHINode>(N.V) && N.Is != Origin::Reload)
          for (Value *Input : N.getLiveInputs())
            Stack.emplace_back(T.indexOf(Input), false);
      }
    }
  }
  T.Nodes = std::move(Sorted);
  for (const auto &[Number, N] : enumerate(T.Nodes))
    T.Numbers[N.V] = Number;
}

Trace OriginAnalysis::walk(SmallVector<Arrival, 4> Work, Follower Follow,
                           bool UsesFacts) {
  Trace T;
  while (!Work.empty()) {
    auto [V, Known] = Work.pop_back_val();
    const auto [Entry, IsNew] = T.Numbers.try_emplace(V, T.Nodes.size());
    if (IsNew)
      T.Nodes.push_back({V, Origin::Source, {}, std::move(Known)});
    else if (!T.Nodes[Entry->second].Known.meet(Known))
      continue;
    expand(T.Nodes[Entry->second], Work, Follow, UsesFacts);
  }
  if (T.Nodes.size() > 1)
    sortNodes(T);
  return T;
}

Trace OriginAnalysis::trace(ArrayRef<Use *> Uses, Follower Follow) {
  SmallVector<Arrival, 4> Roots;
  for (Use *U : reverse(Uses))
    Roots.emplace_back(U->get(), PathFacts());
  // Facts need the dominator tree, and matter only to phis and selects.
  if (Follow)
    if (Trace Plain = walk(Roots, Follow, /*UsesFacts=*/false);
        !Plain.has(Origin::Choice))
      return Plain;
  for (auto [U, Root] : zip(reverse(Uses), Roots))
    Root.second = getFacts(*cast<Instruction>(U->getUser()));
  return walk(std::move(Roots), Follow, /*UsesFacts=*/true);
}

Trace OriginAnalysis::trace(Value *V, const Origin &User) {
  return walk({{V, User.Known}}, nullptr, /*UsesFacts=*/true);
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

/// The range of a source, by those of its operands.
ConstantRange OriginAnalysis::compute(const Origin &N, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(N.V);
  if (!I)
    return computeConstantRange(N.V, /*ForSigned=*/false);
  const auto Operand = [&](unsigned Number) {
    return getRange(I->getOperand(Number), N.Known, Depth + 1);
  };
  if (auto *Binary = dyn_cast<BinaryOperator>(I))
    return Operand(0).binaryOp(Binary->getOpcode(), Operand(1));
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(I))
    return ConstantRange::intrinsic(Extreme->getIntrinsicID(),
                                    {Operand(0), Operand(1)});
  uint64_t First, Count;
  if (isa<UBitExtractOp, SBitExtractOp>(I) &&
      match(I->getOperand(1), m_ConstantInt(First)) &&
      match(I->getOperand(2), m_ConstantInt(Count)) && Count && Count < 32 &&
      First < 32) {
    const ConstantRange Field =
        Operand(0).lshr(APInt(32, First)).truncate(Count);
    return isa<UBitExtractOp>(I) ? Field.zeroExtend(32) : Field.signExtend(32);
  }
  return ConstantRange::fromKnownBits(computeKnownBits(I, I->getDataLayout()),
                                      /*IsSigned=*/false);
}

ConstantRange OriginAnalysis::getRange(Value *V, const PathFacts &Known,
                                       unsigned Depth) {
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getValue();
  const ConstantRange Guarded = Known.getRange(V);
  // Switches and loops can make even a few values expensive, so the work is
  // limited.
  constexpr unsigned RangeCost = 16, MaxSources = 8;
  if (Depth >= MaxDepth || !spend(RangeCost))
    return Guarded;
  auto Range = ConstantRange::getEmpty(32);
  const Trace T = walk({{V, Known}}, nullptr, /*UsesFacts=*/true);
  // The sources of a choice get less depth, since they multiply.
  Depth += T.Nodes.size() > MaxSources ? MaxDepth : T.Nodes.size() / 2;
  for (const Origin &N : T.Nodes) {
    if (N.Is != Origin::Source)
      continue;
    if (!N.V->getType()->isIntegerTy(32))
      return Guarded;
    Range =
        Range.unionWith(compute(N, Depth).intersectWith(N.Known.getRange(N.V)));
    if (Range.isFullSet())
      break;
  }
  // Memory starts as zeros.
  if (T.has(Origin::Reload))
    Range = Range.unionWith(APInt(32, 0));
  return Range.intersectWith(Guarded);
}

bool shaderopt::isQuantity(const Interface &IF, const Value *V) {
  if (const auto *Load = dyn_cast<InputLoadOp>(V)) {
    const Varying &Input = IF.Inputs[Load->getVarying()];
    return Input.isBuiltin() || (IF.Stage == Stage::Pixel &&
                                 Input.Interpolation != Interpolation::Flat);
  }
  if (const auto *Cast = dyn_cast<CastInst>(V))
    return !isa<BitCastInst>(Cast) &&
           (Cast->getDestTy()->isFloatTy() || Cast->getSrcTy()->isIntegerTy(1));
  if (isa<Constant, InterpolateOp>(V))
    return true;
  if (!V->getType()->isFloatTy())
    return false;
  const OpCode Code = getOpCode(V);
  return Code == OpCode::None
             ? isa<BinaryOperator, UnaryOperator, IntrinsicInst>(V)
             : getOpInfo(Code).Elementwise &&
                   getOpInfo(Code).Effect != Effect::Converges;
}
