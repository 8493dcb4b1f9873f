//===- HandleSources.cpp - Where a handle comes from ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows a handle through masks, joins and choices.
///
//===----------------------------------------------------------------------===//

#include "HandleSources.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// A handle has the texture below this bit, and the sampler from it on.
constexpr unsigned SamplerShift = 20;
constexpr uint32_t TextureMask = (1 << SamplerShift) - 1;

/// Sees through a mask that keeps the texture or the sampler.
static Value *stripMask(Value *V) {
  Value *Whole;
  V = stripBitCasts(V);
  return match(V, m_c_And(m_Value(Whole),
                          m_CombineOr(m_SpecificInt(TextureMask),
                                      m_SpecificInt(~TextureMask))))
             ? stripBitCasts(Whole)
             : V;
}

static bool matchJoin(Value *V, Value *&X, Value *&Y) {
  auto *Insert = dyn_cast<BitInsertOp>(V);
  if (!Insert)
    return match(V, m_Or(m_Value(X), m_Value(Y)));
  X = Insert->getX();
  Y = Insert->getField();
  return match(Insert->getOffset(), m_Zero()) &&
         match(Insert->getCount(), m_SpecificInt(SamplerShift));
}

static std::optional<HandleRead> matchRead(const Interface &IF,
                                           Instruction *I) {
  if (std::optional<BankRead> Read = matchBankRead(IF, I))
    return HandleRead{I, makeHandleSource(Read->Start), Read->Index};
  Value *X, *Y;
  if (!matchJoin(I, X, Y))
    return std::nullopt;
  std::optional<BankRead> First = matchBankRead(IF, stripMask(X));
  std::optional<BankRead> Second = matchBankRead(IF, stripMask(Y));
  if (!First || !Second ||
      (First->Index && Second->Index && First->Index != Second->Index))
    return std::nullopt;
  auto [Earlier, Later] = std::minmax(First->Start, Second->Start);
  return HandleRead{I, makeHandleSource(Earlier, Later == Earlier ? 0 : Later),
                    First->Index ? First->Index : Second->Index};
}

static auto getArms(Instruction *Choice) {
  return drop_begin(Choice->operands(), isa<SelectInst>(Choice));
}

std::optional<HandleTrace> HandleTrace::follow(const Interface &IF,
                                               Value *Word) {
  HandleTrace Trace;
  Trace.Root = stripMask(Word);
  SmallVector<Value *, 8> Work = {Trace.Root};
  SmallPtrSet<Value *, 8> Seen;
  while (!Work.empty()) {
    Value *V = Work.pop_back_val();
    // A register is zero on a path that does not set it.
    if (!Seen.insert(V).second ||
        (isa<Constant>(V) && cast<Constant>(V)->isNullValue()))
      continue;
    auto *I = dyn_cast<Instruction>(V);
    if (!I || Seen.size() > MaxHandleValues)
      return std::nullopt;
    if (isa<PHINode, SelectInst>(I) && I->getNumOperands() <= MaxHandleValues) {
      Trace.Choices.push_back(I);
      for (Value *Arm : getArms(I))
        Work.push_back(stripMask(Arm));
    } else if (std::optional<HandleRead> Read = matchRead(IF, I)) {
      Trace.Reads.push_back(*Read);
    } else {
      return std::nullopt;
    }
  }
  return Trace.Reads.empty() ? std::nullopt : std::optional(Trace);
}

Value *HandleTrace::choose(ArrayRef<Value *> Handles) const {
  if (Choices.empty())
    return Handles.front();
  SmallDenseMap<Value *, Value *, 8> Chosen;
  for (auto [Read, Handle] : zip(Reads, Handles))
    Chosen[Read.Word] = Handle;
  Type *T = Handles.front()->getType();
  for (Instruction *Choice : Choices) {
    Instruction *Copy = Choice->clone();
    Copy->mutateType(T);
    Copy->clearSubclassOptionalData();
    Copy->insertBefore(Choice->getIterator());
    Chosen[Choice] = Copy;
  }
  for (Instruction *Choice : Choices)
    for (Use &Arm : getArms(cast<Instruction>(Chosen[Choice]))) {
      Value *Handle = Chosen.lookup(stripMask(Arm));
      Arm = Handle ? Handle : PoisonValue::get(T);
    }
  return Chosen[Root];
}
