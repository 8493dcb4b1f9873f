//===- SplitPositionMath.cpp - One depth for one formula ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives equivalent formulas for an invariant position the same arithmetic. It
/// walks back from the stores to the position, through variables too, and
/// rewrites the sums that it finds.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/SplitPositionMath.h"
#include "shaderopt/Analysis/OutputSources.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/VectorLane.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

namespace {

/// `X * Y`, or `X` alone, and perhaps negated.
struct Term {
  Value *X, *Y = nullptr;
  bool IsNegated = false;
  /// The instruction that computes the product, if there is one.
  Value *Product = nullptr;
};

/// Where a factor is read: whether from a buffer or an input, from which, and
/// how far into it. The numbers differ between shaders, but not the order of
/// the elements of one matrix or vector.
struct Origin {
  bool IsBuffer;
  unsigned Source;
  int64_t Place;
};

class SumWriter {
public:
  SumWriter(Module &M, BuilderCache *Cache, bool Fuse)
      : B(M, Cache), Fuse(Fuse) {}

  /// Returns what replaces \p I, or null.
  Value *rewrite(Instruction &I);

private:
  Term getTerm(Value *V) const;
  Term getProduct(Value *X, Value *Y);
  Value *createRounded(const Term &T);
  Value *createSum(Term Left, Term Right);

  bool mayFuse() const { return Fuse && Flags.allowContract(); }

  ShaderBuilder B;
  bool Fuse;
  /// Those of the instruction that is being rewritten.
  FastMathFlags Flags;
  bool IsLegacy = false;
};

} // namespace

static std::optional<Origin> findOrigin(Value *V) {
  constexpr unsigned MaxSteps = 4;
  uint64_t Lane = 0;
  for (unsigned Step = 0; Step != MaxSteps; ++Step)
    if (isa<BitCastInst, UnaryOperator>(V))
      V = cast<Instruction>(V)->getOperand(0);
    else if (Value *Vector;
             match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(Lane))))
      V = Vector;
  if (auto *Load = dyn_cast<InputLoadOp>(V))
    return Origin{false, Load->getVarying(),
                  int64_t(Load->getComponent() + Lane)};
  auto *Load = dyn_cast<BufferLoadOp>(V);
  auto *Handle = Load ? dyn_cast<HandleOp>(Load->getBuffer()) : nullptr;
  if (!Handle)
    return std::nullopt;
  // The part of the index that is not constant is the same for a whole matrix.
  Value *Index = Load->getIndex(), *Rest;
  const APInt *Addend;
  int64_t Row = 0;
  for (unsigned Step = 0;
       Step != MaxSteps &&
       (match(Index, m_c_Add(m_Value(Rest), m_APInt(Addend))) ||
        match(Index, m_DisjointOr(m_Value(Rest), m_APInt(Addend))));
       ++Step, Index = Rest)
    Row += Addend->getSExtValue();
  if (match(Index, m_APInt(Addend)))
    Row += Addend->getSExtValue();
  const uint64_t Size = Load->getType()->getScalarSizeInBits() / CHAR_BIT;
  return Origin{true, Handle->getResource(),
                int64_t(uint64_t(Row) * Load->getStride() + Load->getOffset() +
                        Lane * Size)};
}

/// The origin that stands for a product: a buffer before an input, and else the
/// later place. Factors from two sources of one kind have no order.
static std::optional<Origin> findOrigin(const Term &T) {
  const std::optional<Origin> X = findOrigin(T.X), Y = findOrigin(T.Y);
  if (!X || !Y)
    return X ? X : Y;
  if (X->IsBuffer != Y->IsBuffer)
    return X->IsBuffer ? X : Y;
  if (X->Source != Y->Source)
    return std::nullopt;
  return X->Place < Y->Place ? Y : X;
}

/// Whether \p V is a factor that causes no rounding. Compilers write such a
/// product in other ways too, as `x` or `x + x`.
static bool isPowerOfTwo(Value *V) {
  const APFloat *Factor;
  return match(V, m_APFloat(Factor)) && Factor->getExactLog2Abs() != INT_MIN;
}

Term SumWriter::getTerm(Value *V) const {
  auto *Negation = dyn_cast<UnaryOperator>(V);
  auto *Product =
      dyn_cast<BinaryOperator>(Negation ? Negation->getOperand(0) : V);
  if (!mayFuse() || !Product || Product->getOpcode() != Instruction::FMul ||
      !Product->hasAllowContract())
    return {V};
  return {Product->getOperand(0), Product->getOperand(1), Negation != nullptr,
          Product};
}

Term SumWriter::getProduct(Value *X, Value *Y) {
  if (IsLegacy) {
    const IRBuilderBase::FastMathFlagGuard Restore(B);
    B.setFastMathFlags(Flags);
    return {B.createLegacyMul(X, Y)};
  }
  // What folds here has been folded in a `mul` too.
  if (Value *Folded =
          ShaderFolder().FoldBinOpFMF(Instruction::FMul, X, Y, Flags))
    return getTerm(Folded);
  return {X, Y};
}

/// The value of \p T, but for its negation.
Value *SumWriter::createRounded(const Term &T) {
  if (!T.Y || T.Product)
    return T.Y ? T.Product : T.X;
  return B.CreateFMulFMF(T.X, T.Y, Flags);
}

/// Which of two terms is fused with their sum, if any.
static const Term *chooseFused(const Term &Left, const Term &Right) {
  const auto Rank = [](const Term &T) {
    return !T.Y ? 0 : isPowerOfTwo(T.X) || isPowerOfTwo(T.Y) ? 1 : 2;
  };
  if (Rank(Left) != Rank(Right))
    return Rank(Left) > Rank(Right) ? &Left : &Right;
  if (Rank(Left) != 2)
    return Left.Y ? &Right : nullptr;
  const std::optional<Origin> L = findOrigin(Left), R = findOrigin(Right);
  if (!L || !R || L->IsBuffer != R->IsBuffer || L->Source != R->Source ||
      L->Place == R->Place)
    return nullptr;
  return L->Place > R->Place ? &Left : &Right;
}

Value *SumWriter::createSum(Term Left, Term Right) {
  const auto WithSign = [&](const Term &T, Value *V) {
    return T.IsNegated ? B.CreateFNeg(V) : V;
  };
  const Term *Fused = mayFuse() ? chooseFused(Left, Right) : nullptr;
  if (!Fused) {
    Value *L = WithSign(Left, createRounded(Left)), *R = createRounded(Right);
    return Right.IsNegated ? B.CreateFSub(L, R) : B.CreateFAdd(L, R);
  }
  const Term &Other = Fused == &Left ? Right : Left;
  Value *Addend = WithSign(Other, createRounded(Other));
  return B.createMath(Intrinsic::fma,
                      {WithSign(*Fused, Fused->X), Fused->Y, Addend});
}

Value *SumWriter::rewrite(Instruction &I) {
  const bool IsSum =
      I.getOpcode() == Instruction::FAdd || I.getOpcode() == Instruction::FSub;
  const OpCode Code = getOpCode(&I);
  const bool IsMultiplyAdd =
      Code == OpCode::LegacyMad || match(&I, m_Intrinsic<Intrinsic::fmuladd>());
  IsLegacy = Code == OpCode::LegacyMad || Code == OpCode::LegacyDot;
  if (!IsSum && !IsMultiplyAdd && !IsLegacy && Code != OpCode::Dot)
    return nullptr;
  Flags = I.getFastMathFlags();
  B.SetInsertPoint(&I);
  B.setFastMathFlags(withFixedRounding(Flags));
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (IsMultiplyAdd)
    return createSum(getProduct(X, Y), getTerm(I.getOperand(2)));
  if (IsSum) {
    Term Left = getTerm(X), Right = getTerm(Y);
    if (!Left.Y && !Right.Y) {
      I.copyFastMathFlags(B.getFastMathFlags());
      return nullptr;
    }
    Right.IsNegated ^= I.getOpcode() == Instruction::FSub;
    return createSum(Left, Right);
  }
  if (!Fuse || IsLegacy) {
    Value *Products = createRounded(getProduct(X, Y));
    Value *Sum = B.createComponent(Products, 0);
    for (const unsigned Lane : seq(1U, getWidth(X->getType())))
      Sum = B.CreateFAdd(Sum, B.createComponent(Products, Lane));
    return Sum;
  }
  const auto GetFactor = [&](VectorLane Lane) {
    traceLane(Lane);
    return B.createComponent(Lane.first, Lane.second);
  };
  const auto OfLane = [&](unsigned Lane) {
    Value *Factor = GetFactor({X, Lane});
    return getProduct(Factor, GetFactor({Y, Lane}));
  };
  Term Sum = OfLane(0);
  for (const unsigned Lane : seq(1U, getWidth(X->getType())))
    Sum = {createSum(Sum, OfLane(Lane))};
  return Sum.X;
}

Expected<SplitPositionMathOptions>
shaderopt::parseSplitPositionMathOptions(StringRef Parameters) {
  if (!Parameters.empty() && Parameters != "fuse")
    return makeError("unknown parameter '{0}'", Parameters);
  return SplitPositionMathOptions{/*Fuse=*/!Parameters.empty()};
}

void SplitPositionMathPass::printParameters(raw_ostream &OS) const {
  if (Options.Fuse)
    OS << "fuse";
}

PreservedAnalyses SplitPositionMathPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  const ValueSet Sources = findOutputSources(M, *IF, [](const Varying &Output) {
    return Output.Builtin == Builtin::Position && Output.Invariant;
  });
  if (Sources.empty())
    return PreservedAnalyses::all();

  SumWriter Writer(M, getBuilderCache(M, AM), Options.Fuse);
  for (Value *V : Sources) {
    auto *I = dyn_cast<Instruction>(V);
    if (Value *Sum = I ? Writer.rewrite(*I) : nullptr) {
      I->replaceAllUsesWith(Sum);
      I->eraseFromParent();
    }
  }
  return PreservedAnalyses::none();
}
