//===- HandleSources.cpp - Where a handle comes from ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decomposes a handle at its masks, shifts and ORs into words of the constant
/// banks. Where a part is a `phi` or `select`, it builds a parallel one that
/// gives the number of the chosen form.
///
//===----------------------------------------------------------------------===//

#include "HandleSources.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

constexpr unsigned MaxForms = 64;
/// The most masks, shifts and joins on the way to a word, and in all.
constexpr unsigned MaxDepth = 6, MaxParts = 512;

namespace {

class HandleFinder {
public:
  using Result = std::optional<HandleChoice>;

  HandleFinder(ShaderBuilder &B, const Interface &IF, OriginAnalysis &Origins)
      : B(B), IF(IF), Origins(Origins) {}

  /// Gives no forms if all sources are quantities.
  Result choose(const Trace &T, Value *Root, unsigned Depth);
  HandleChoice describeRead(Instruction &Load, BankRead Read);

private:
  Result describe(const Origin &N, unsigned Depth);
  Result describeOperand(Value *V, const Origin &User, unsigned Depth);
  Result join(Result X, Result Y, Instruction &I);
  Value *mirror(const Trace &T, Value *Root, SmallVector<Value *, 8> Values);

  ShaderBuilder &B;
  const Interface &IF;
  OriginAnalysis &Origins;
  unsigned NumParts = 0;
};

} // namespace

HandleChoice HandleFinder::describeRead(Instruction &Load, BankRead Read) {
  if (!Read.Index)
    return {{{{{Read.Start}}}}};
  // Known trailing zeros, as of a counter that steps by 8, give the stride just
  // as a shift does.
  constexpr unsigned MaxZeros = 8;
  unsigned Zeros = std::min(computeKnownBits(Read.Index, Load.getDataLayout())
                                .countMinTrailingZeros(),
                            Read.Stride < MaxBankSize ? MaxZeros : 0);
  B.SetInsertPoint(&Load);
  return {{{{{Read.Start, Read.Stride << Zeros}}}},
          nullptr,
          B.CreateLShr(Read.Index, Zeros)};
}

HandleFinder::Result HandleFinder::describeOperand(Value *V, const Origin &User,
                                                   unsigned Depth) {
  if (auto *Known = dyn_cast<ConstantInt>(V))
    return {{{{{}, uint32_t(Known->getZExtValue())}}}};
  return choose(Origins.trace(V, User), V, Depth + 1);
}

/// Makes each form `form << Shift & Mask`.
static std::optional<HandleChoice> modify(std::optional<HandleChoice> Choice,
                                          unsigned Shift, uint32_t Mask) {
  if (Choice)
    for (HandleForm &Form : Choice->Forms) {
      Form.Bits = Form.Bits << Shift & Mask;
      for (HandleForm::Word &W : Form.Words) {
        W.Shift = std::min(W.Shift + Shift, SamplerShift);
        W.Mask = W.Mask << Shift & Mask;
      }
    }
  return Choice;
}

/// Sorts the words of \p Form, and merges two parts of the same word. Returns
/// false if a form cannot describe them.
static bool normalizeWords(HandleForm &Form) {
  if (Form.Words.size() != 2)
    return Form.Words.size() < 2;
  HandleForm::Word &First = Form.Words[0], &Second = Form.Words[1];
  if (First.Start > Second.Start)
    std::swap(First, Second);
  if (First.Start != Second.Start)
    return true;
  if (First.Shift != Second.Shift || First.Stride != Second.Stride)
    return false;
  First.Mask |= Form.Words.pop_back_val().Mask;
  return true;
}

/// Describes \p I, the OR of two parts, by each pair of their forms.
HandleFinder::Result HandleFinder::join(Result X, Result Y, Instruction &I) {
  if (!X || !Y || X->Forms.empty() != Y->Forms.empty() ||
      X->Forms.size() * Y->Forms.size() > MaxForms)
    return std::nullopt;
  // A handle has only one run-time index.
  if (X->Index && Y->Index && !isSameValue(X->Index, Y->Index))
    return std::nullopt;
  HandleChoice Both = {
      {}, X->Number ? X->Number : Y->Number, X->Index ? X->Index : Y->Index};
  for (const HandleForm &First : X->Forms)
    for (const HandleForm &Second : Y->Forms) {
      HandleForm &Form = Both.Forms.emplace_back(First);
      Form.Bits |= Second.Bits;
      append_range(Form.Words, Second.Words);
      if (!normalizeWords(Form))
        return std::nullopt;
    }
  if (X->Number && Y->Number) {
    B.SetInsertPoint(&I);
    Both.Number = B.CreateAdd(
        B.CreateMul(X->Number, B.getIndex(Y->Forms.size())), Y->Number);
  }
  return Both;
}

HandleFinder::Result HandleFinder::describe(const Origin &N, unsigned Depth) {
  if (isQuantity(IF, N.V))
    return HandleChoice();
  auto *I = dyn_cast<Instruction>(N.V);
  if (!I || Depth > MaxDepth || ++NumParts > MaxParts)
    return std::nullopt;
  if (std::optional<BankRead> Read = matchBankRead(IF, I))
    return describeRead(*I, *Read);

  auto Part = [&](Value *V) { return describeOperand(V, N, Depth); };
  Value *X, *Y;
  uint64_t Mask;
  if (match(I, m_c_And(m_Value(X), m_ConstantInt(Mask))) &&
      (Mask == TextureMask || Mask == ~TextureMask))
    return modify(Part(X), 0, Mask);
  if (match(I, m_Shl(m_Value(X), m_SpecificInt(SamplerShift))))
    return modify(Part(X), SamplerShift, ~0u);
  if (match(I, m_And(m_Value(X), m_Value(Y)))) {
    // A mask may be a literal in a bank that is not known yet.
    for (auto [Word, Literal] : {std::pair(X, Y), std::pair(Y, X)})
      if (auto Read = matchBankRead(IF, stripBitCasts(Literal));
          Read && !Read->Index && getBank(Read->Start) == LiteralBank)
        return Part(Word);
    return std::nullopt;
  }
  // A sum joins like an OR if one term is a sampler.
  if (match(I, m_Or(m_Value(X), m_Value(Y))) ||
      match(I, m_c_Add(m_Value(X),
                       m_CombineAnd(
                           m_Value(Y),
                           m_Shl(m_Value(), m_SpecificInt(SamplerShift)))))) {
    Result First = Part(X);
    return join(std::move(First), Part(Y), *I);
  }
  auto *Insert = dyn_cast<BitInsertOp>(I);
  uint64_t Start, Count;
  if (!Insert || !match(Insert->getOffset(), m_ConstantInt(Start)) ||
      !match(Insert->getCount(), m_ConstantInt(Count)))
    return std::nullopt;
  const bool InsertsTexture = Start == 0 && Count == SamplerShift;
  const bool InsertsSampler = Start == SamplerShift && Start + Count == 32;
  if (!InsertsTexture && !InsertsSampler)
    return std::nullopt;
  Mask = InsertsTexture ? TextureMask : ~TextureMask;
  Result Kept = modify(Part(Insert->getX()), 0, ~Mask);
  return join(std::move(Kept), modify(Part(Insert->getField()), Start, Mask),
              *I);
}

/// Rebuilds the phis and selects of \p T over the \p Values of its sources, and
/// returns the counterpart of \p Root. A source whose value is null never
/// reaches an access.
Value *HandleFinder::mirror(const Trace &T, Value *Root,
                            SmallVector<Value *, 8> Values) {
  auto Get = [&](Value *V) { return V ? Values[T.indexOf(V)] : nullptr; };
  for (auto [N, New] : zip(T.Nodes, Values)) {
    if (N.Is == Origin::Source)
      continue;
    auto *I = cast<Instruction>(N.V);
    B.SetInsertPoint(I);
    if (isa<PHINode>(I)) {
      New = B.CreatePHI(B.getInt32Ty(), N.Inputs.size());
      continue;
    }
    Value *First = Get(N.Inputs.front()), *Last = Get(N.Inputs.back());
    New = First ? First : Last;
    if (N.Is == Origin::Choice && First && Last) {
      New = B.CreateSelect(I->getOperand(0), First, Last);
    } else if (N.Is == Origin::Shuffle && New && !isa<Constant>(New)) {
      SmallVector<Value *, 2> Operands(cast<CallInst>(I)->args());
      Operands[0] = New;
      New = B.createOp(getOpCode(I), B.getInt32Ty(), Operands);
    }
  }
  for (auto [N, New] : zip(T.Nodes, Values))
    if (isa<PHINode>(N.V) && N.Is == Origin::Choice)
      for (auto [V, From] : zip(N.Inputs, cast<PHINode>(N.V)->blocks()))
        cast<PHINode>(New)->addIncoming(Get(V) ? Get(V) : B.getIndex(0), From);
  return Get(Root) ? Get(Root) : B.getIndex(0);
}

static bool isSameForm(const HandleForm &A, const HandleForm &B) {
  return A.Bits == B.Bits &&
         equal(A.Words, B.Words, [](const auto &X, const auto &Y) {
           return std::tie(X.Start, X.Stride, X.Shift, X.Mask) ==
                  std::tie(Y.Start, Y.Stride, Y.Shift, Y.Mask);
         });
}

HandleFinder::Result HandleFinder::choose(const Trace &T, Value *Root,
                                          unsigned Depth) {
  HandleChoice All;
  SmallVector<Value *, 8> Numbers(T.Nodes.size()), Indices(T.Nodes.size());
  for (auto [N, Number, Index] : zip(T.Nodes, Numbers, Indices)) {
    if (N.Is != Origin::Source)
      continue;
    // In a part of a handle, a constant may be one of several samplers.
    Result Own = Depth && isa<ConstantInt>(N.V) ? describeOperand(N.V, N, Depth)
                                                : describe(N, Depth);
    if (!Own || All.Forms.size() + Own->Forms.size() > MaxForms)
      return std::nullopt;
    if (Own->Forms.empty())
      continue;
    Index = Own->Index;
    if (Own->Number) {
      B.SetInsertPoint(cast<Instruction>(N.V));
      Number = B.CreateAdd(Own->Number, B.getIndex(All.Forms.size()));
      append_range(All.Forms, Own->Forms);
      continue;
    }
    auto *Same = find_if(All.Forms, [&](const HandleForm &Form) {
      return isSameForm(Form, Own->Forms.front());
    });
    Number = B.getIndex(Same - All.Forms.begin());
    if (Same == All.Forms.end())
      All.Forms.push_back(Own->Forms.front());
  }
  bool IsIndexed = any_of(Indices, [](Value *Index) { return Index; });
  // A spilled handle cannot carry the form's number or an index with it.
  if ((IsIndexed || All.Forms.size() > 1) && T.has(Origin::Reload))
    return std::nullopt;
  if (All.Forms.size() > 1)
    All.Number = mirror(T, Root, std::move(Numbers));
  if (IsIndexed)
    All.Index = mirror(T, Root, std::move(Indices));
  return All;
}

std::optional<HandleChoice> maxwell::findHandle(ShaderBuilder &B,
                                                const Interface &IF,
                                                OriginAnalysis &Origins,
                                                Use &Word) {
  HandleFinder Finder(B, IF, Origins);
  if (std::optional<BankRead> Read = matchBankRead(IF, Word))
    return Finder.describeRead(*cast<Instruction>(Word), *Read);
  std::optional<HandleChoice> Choice =
      Finder.choose(Origins.trace(&Word), Word, 0);
  if (!Choice ||
      all_of(Choice->Forms, [](auto &Form) { return Form.Words.empty(); }))
    return std::nullopt;
  return Choice;
}
