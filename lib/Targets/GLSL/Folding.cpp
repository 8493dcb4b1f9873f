//===- Folding.cpp - Folds values into expressions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which values are folded into their users' expressions, which are
/// repeated at each use, and which get a variable. It takes one walk over each
/// block.
///
//===----------------------------------------------------------------------===//

#include "Values.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// The most operations and operands in an expression. It keeps most
/// statements on one line, and bounds every recursion over expressions.
static constexpr unsigned MaxSize = 15;
/// The same for what is written out several times.
static constexpr unsigned MaxRepeatedSize = 4;

ValueTable::ValueTable(const Function &F)
    : F(F), Ranges(F.getMaxBlockNumber()) {
  const unsigned Count = F.getParent()->global_size() + countInstructions(F);
  Infos.reserve(Count);
  Indices.reserve(Count);
  const auto Add = [&](const Value &V) {
    ValueInfo Info = {&V, getOpCode(&V)};
    Info.Leader = Indices[&V] = Infos.size();
    Infos.push_back(Info);
  };
  for (const GlobalVariable &G : F.getParent()->globals())
    Add(G);
  for (const BasicBlock &BB : F) {
    const unsigned First = Infos.size();
    for_each(BB, Add);
    Ranges[BB.getNumber()] = {First, Infos.size()};
  }
}

static Effect findEffect(const ValueInfo &Info) {
  if (Info.Code != OpCode::None)
    return getEffect(Info.Code, *cast<CallInst>(Info.V)->getCalledFunction());
  if (isa<StoreInst>(Info.V))
    return Effect::Writes;
  if (const auto *Load = dyn_cast<LoadInst>(Info.V)) {
    const auto *Table = dyn_cast<GlobalVariable>(
        Load->getPointerOperand()->stripInBoundsOffsets());
    return Table && Table->isConstant() ? Effect::Fetches : Effect::Reads;
  }
  return Effect::Pure;
}

static bool changesState(Effect E, const Value *V) {
  return E == Effect::Writes || E == Effect::Synchronizes ||
         E == Effect::Terminates ||
         (E == Effect::Converges && V->getType()->isVoidTy());
}

bool glsl::hasSideEffect(const ValueInfo &Info) {
  return changesState(findEffect(Info), Info.V);
}

bool glsl::feedsPhi(const Value *V) {
  return any_of(V->users(), IsaPred<PHINode>);
}

/// Whether `precise` on the result of \p I is sure to reach its operands. Not
/// every compiler carries it into the arguments of a call.
static bool carriesPrecise(const Instruction &I) {
  return I.getType()->isFPOrFPVectorTy() &&
         isa<BinaryOperator, UnaryOperator, InsertElementInst,
             ExtractElementInst, ShuffleVectorInst>(I);
}

static bool insertsFixedPart(const Value *V) {
  return isa<InsertValueInst>(V) ||
         (isa<InsertElementInst>(V) &&
          isa<ConstantInt>(cast<User>(V)->getOperand(2)));
}

/// Whether \p I only leads to further insertions. Several may share it if it
/// starts a vector, which keeps the walks back from them short.
static bool isLink(const Instruction &I) {
  if (!insertsFixedPart(&I) || !all_of(I.uses(), [](const Use &U) {
        return U.getOperandNo() == 0 && insertsFixedPart(U.getUser());
      }))
    return false;
  if (I.hasOneUse())
    return true;
  constexpr unsigned MaxSharedParts = 3;
  const Value *Base = &I;
  for (unsigned N = 0; N != MaxSharedParts && insertsFixedPart(Base); ++N)
    Base = cast<User>(Base)->getOperand(0);
  return isa<Constant>(Base);
}

/// Whether \p V inserts one scalar into each component, from the last back.
static bool isSplat(const Value *V) {
  const Value *Scalar = cast<User>(V)->getOperand(1);
  for (unsigned Lane = getWidth(V->getType()); Lane--;) {
    using namespace PatternMatch;
    Value *Rest = nullptr;
    if (!match(V, m_InsertElt(m_Value(Rest), m_Specific(Scalar),
                              m_SpecificInt(Lane))))
      return false;
    V = Rest;
  }
  return true;
}

/// Whether all that uses \p I is a vector that repeats it and is used once.
static bool isOnlySplatted(const Instruction &I) {
  if (I.use_empty() || !isa<InsertElementInst>(I.user_back()) ||
      !I.hasNUses(getWidth(I.user_back()->getType())))
    return false;
  return all_of(I.users(), std::mem_fn(&Value::hasOneUse)) &&
         any_of(I.users(), [&](const User *U) {
           return U->getType() == I.user_back()->getType() &&
                  isa<InsertElementInst>(U) && U->getOperand(1) == &I &&
                  isSplat(U);
         });
}

/// Whether GLSL may skip the operand, as `?:` and `&&` do.
static bool isConditional(const Instruction &I, unsigned Operand) {
  if (isa<SelectInst>(I))
    return Operand != 0;
  return isa<BinaryOperator>(I) && I.getType()->isIntOrIntVectorTy(1);
}

namespace {

/// What holds for an expression with everything that is folded into it.
struct Summary {
  /// How many side effects come before it.
  unsigned Epoch = 0;
  unsigned Size = 1;
  bool CanFold = false;
  /// Whether it reads what a side effect may change.
  bool Reads = false;
  /// Whether it depends on the lanes that run it.
  bool Converges = false;
  /// Whether it is a load that is repeated.
  bool Loads = false;
  /// Whether it only puts a vector together, which may be done anywhere.
  bool Assembles = false;
};

class Folder {
public:
  Folder(ValueTable &Values, const StructuredCFG &CFG, const Interface &IF);

  void run();

private:
  Summary &getSummary(const ValueInfo &Info) {
    return Summaries[Values.getIndex(Info)];
  }
  void visit(ValueInfo &Info);
  bool canFold(const ValueInfo &Operand, const BasicBlock *Into,
               unsigned AtEpoch, bool IsConditional);
  void collectOperands(const ValueInfo &Info, bool OnlyPure);
  bool foldOperands(ValueInfo &Info);
  bool onlyNames(const ValueInfo &Info, Summary &Sum);
  bool staysInLoop(const Instruction &I) const;
  void foldIntoPhi(const PHINode &Phi);

  ValueTable &Values;
  const Interface &IF;
  SmallVector<Summary, 0> Summaries;
  /// A number for each block's innermost loop.
  SmallVector<unsigned, 8> Loops;
  /// A number for each run of blocks with no other statement between them.
  SmallVector<unsigned, 8> Runs;
  unsigned Epoch = 0;
  /// The operands that could be folded into the current instruction.
  SmallVector<ValueInfo *, 8> Candidates;
};

} // namespace

Folder::Folder(ValueTable &Values, const StructuredCFG &CFG,
               const Interface &IF)
    : Values(Values), IF(IF), Summaries(Values.size()),
      Loops(Values.getFunction().getMaxBlockNumber()), Runs(Loops.size()) {
  using Statement = StructuredCFG::Statement;
  // A loop is known by the index of its end.
  SmallVector<unsigned, 8> Open = {0};
  unsigned Run = 1;
  for (auto [Index, S] : enumerate(CFG.getStatements())) {
    if (S.Kind == Statement::Code) {
      Loops[S.Block->getNumber()] = Open.back();
      Runs[S.Block->getNumber()] = Run;
      continue;
    }
    // All lanes go on into a switch that has only a default.
    const bool Enters =
        S.Kind == Statement::Switch || S.Kind == Statement::Case;
    if (!Enters || S.Block->getTerminator()->getNumSuccessors() > 1)
      ++Run;
    if (S.Kind == Statement::Loop)
      Open.push_back(S.Next);
    else if (S.Kind == Statement::End && Index == Open.back())
      Open.pop_back();
  }
}

bool Folder::canFold(const ValueInfo &Operand, const BasicBlock *Into,
                     unsigned AtEpoch, bool IsConditional) {
  const Summary &Sum = getSummary(Operand);
  if (!Sum.CanFold)
    return false;
  const unsigned From = cast<Instruction>(Operand.V)->getParent()->getNumber();
  const unsigned To = Into->getNumber();
  const bool MayMove =
      Sum.Assembles && (!Sum.Loads || Loops[From] == Loops[To]);
  return (Runs[From] == Runs[To] || MayMove) &&
         (!Sum.Reads || Sum.Epoch == AtEpoch) &&
         !(Sum.Converges && IsConditional);
}

/// Adds the operands of \p Info that could be folded into it to `Candidates`,
/// and the size of the others to its summary. A chain of insertions counts as
/// one instruction.
void Folder::collectOperands(const ValueInfo &Info, bool OnlyPure) {
  Summary &Sum = getSummary(Info);
  const BasicBlock *Into = cast<Instruction>(Info.V)->getParent();
  // A part of the chain that other vectors share is written several times.
  bool IsShared = false;
  const auto IsCandidate = [&](const ValueInfo &Operand, const Instruction &I,
                               unsigned Number) {
    if (IsShared || !canFold(Operand, Into, Epoch, isConditional(I, Number)))
      return false;
    const bool LosesPrecise =
        Operand.Precise && !Info.Precise && !carriesPrecise(I);
    return !LosesPrecise && !(OnlyPure && getSummary(Operand).Reads);
  };
  // Returns whether the operand is the previous link of the chain.
  const auto Collect = [&](const Instruction &I, unsigned Number,
                           const Value *V) {
    ValueInfo *Operand = Values.find(V);
    if (!Operand) {
      if (isa<ConstantFP, ConstantDataVector>(V))
        ++Sum.Size;
    } else if (Operand->Form == ValueInfo::Link) {
      return true;
    } else if (IsCandidate(*Operand, I, Number)) {
      if (!is_contained(Candidates, Operand))
        Candidates.push_back(Operand);
    } else if (Operand->Form == ValueInfo::Repeated) {
      Sum.Size += getSummary(*Operand).Size;
      Sum.Loads |= getSummary(*Operand).Loads;
    } else {
      ++Sum.Size;
    }
    return false;
  };

  const auto *I = cast<Instruction>(Info.V);
  if (Info.LengthOf) {
    Collect(*I, 0, Info.LengthOf);
    return;
  }
  while (I) {
    const Instruction *Link = nullptr;
    for (const Use &U : I->operands())
      if (Collect(*I, U.getOperandNo(), U))
        Link = cast<Instruction>(U);
    I = Link;
    IsShared |= Link && !Link->hasOneUse();
  }
}

/// Folds as many candidates as fit, and says whether there was one.
bool Folder::foldOperands(ValueInfo &Info) {
  Summary &Sum = getSummary(Info);
  for (const ValueInfo *Operand : Candidates)
    Sum.Size += getSummary(*Operand).Size;
  while (Sum.Size > MaxSize && !Candidates.empty()) {
    auto *Largest = max_element(Candidates, [&](auto *A, auto *B) {
      return getSummary(*A).Size < getSummary(*B).Size;
    });
    // The operand gets a variable, whose name counts as one.
    Sum.Size = Sum.Size - getSummary(**Largest).Size + 1;
    Candidates.erase(Largest);
  }
  for (ValueInfo *Operand : Candidates) {
    Operand->Form = ValueInfo::Folded;
    Info.Precise |= Operand->Precise;
    Sum.Reads |= getSummary(*Operand).Reads;
    Sum.Converges |= getSummary(*Operand).Converges;
  }
  return !Candidates.empty();
}

/// Whether the value only names a part of an input, a constant or another
/// value, so that it can be repeated at each use.
bool Folder::onlyNames(const ValueInfo &Info, Summary &Sum) {
  const auto *I = cast<Instruction>(Info.V);
  switch (Info.Code) {
  case OpCode::InputLoad:
  case OpCode::SpecConstant:
    return true;
  case OpCode::BufferLoad: {
    const auto *Load = cast<BufferLoadOp>(I);
    const auto *Handle = dyn_cast<HandleOp>(Load->getBuffer());
    Sum.Loads = true;
    return Handle && isa<Constant>(Handle->getIndex()) &&
           isa<Constant>(Load->getIndex()) &&
           IF.Resources[Handle->getResource()].Descriptor !=
               Descriptor::StorageBuffer;
  }
  case OpCode::None:
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(I))
      return isa<UndefValue>(Shuffle->getOperand(1));
    if (isa<InsertElementInst>(I))
      return isSplat(I);
    return isa<ExtractValueInst, FreezeInst, UnaryOperator>(I) ||
           (isa<ExtractElementInst>(I) && isa<Constant>(I->getOperand(1)));
  default:
    return false;
  }
}

bool Folder::staysInLoop(const Instruction &I) const {
  return all_of(I.uses(), [&](const Use &U) {
    const auto *Phi = dyn_cast<PHINode>(U.getUser());
    const BasicBlock *At = Phi ? Phi->getIncomingBlock(U)
                               : cast<Instruction>(U.getUser())->getParent();
    return Loops[At->getNumber()] == Loops[I.getParent()->getNumber()];
  });
}

void Folder::visit(ValueInfo &Info) {
  const auto &I = *cast<Instruction>(Info.V);
  if (isa<PHINode, AllocaInst>(I))
    return;
  if (Info.Form == ValueInfo::Link || isLink(I)) {
    Info.Form = ValueInfo::Link;
    return;
  }
  const Effect E = findEffect(Info);
  Info.Precise = isPreciseArithmetic(I, Info.Code);
  Summary &Sum = getSummary(Info);
  Sum.Epoch = Epoch;
  Sum.Converges = E == Effect::Derives || E == Effect::Converges ||
                  Info.Code == OpCode::Interpolate;
  Sum.Reads = Sum.Converges || E == Effect::Reads;

  // No variable can hold a pointer or a handle.
  const bool IsPlace =
      I.getType()->isPointerTy() || I.getType()->isTargetExtTy();
  Candidates.clear();
  collectOperands(Info, /*OnlyPure=*/IsPlace);
  if (IsPlace &&
      !(I.hasOneUse() && I.user_back()->getParent() == I.getParent()))
    Candidates.clear();
  const bool HasFolded = foldOperands(Info);
  if (isa<InsertElementInst>(I) && !HasFolded && isSplat(&I))
    Sum.Size = divideCeil(Sum.Size, getWidth(I.getType()));

  if (changesState(E, &I)) {
    // It may still be the condition of the branch that follows it.
    Sum.Epoch = ++Epoch;
    Sum.Reads = true;
    Sum.CanFold = I.hasOneUse() && isa<BranchInst>(I.user_back()) &&
                  I.user_back() == I.getNextNode();
    return;
  }

  // Repeating a load at its uses must not move it into a loop.
  const auto MayRepeat = [&] { return !Sum.Loads || staysInLoop(I); };
  const bool IsShort = !HasFolded && Sum.Size <= MaxRepeatedSize;
  if (IsPlace || (IsShort && onlyNames(Info, Sum) && MayRepeat())) {
    Info.Form = ValueInfo::Repeated;
    // A swizzle or a constant index adds little to read.
    if (Sum.Size > 1 && !isa<UnaryOperator>(I))
      --Sum.Size;
    return;
  }

  Sum.CanFold =
      (I.hasOneUse() && !I.getType()->isStructTy()) || isOnlySplatted(I);
  if (!HasFolded) {
    Sum.Assembles = insertsFixedPart(&I) || isa<ShuffleVectorInst>(I);
    Info.MayRepeat = isa<BitCastInst>(I) && !feedsPhi(&I) && MayRepeat();
  }
}

void Folder::foldIntoPhi(const PHINode &Phi) {
  for (const Use &U : Phi.incoming_values()) {
    ValueInfo *Incoming = Values.find(U);
    const BasicBlock *From = Phi.getIncomingBlock(U);
    const unsigned AtEnd = Summaries[Values.getRange(*From).second - 1].Epoch;
    if (Incoming && !Incoming->Precise &&
        canFold(*Incoming, From, AtEnd,
                /*IsConditional=*/!From->getSingleSuccessor()))
      Incoming->Form = ValueInfo::Folded;
  }
}

void Folder::run() {
  for (ValueInfo &Info : Values)
    if (isa<Instruction>(Info.V))
      visit(Info);
  for (const BasicBlock &BB : Values.getFunction())
    for (const PHINode &Phi : BB.phis())
      foldIntoPhi(Phi);
}

void glsl::chooseForms(ValueTable &Values, const StructuredCFG &CFG,
                       const Interface &IF) {
  Folder(Values, CFG, IF).run();
}
