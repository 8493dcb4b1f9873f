//===- Vectors.cpp - Writes vectors and matrices --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns insertions and shuffles into constructors and swizzles, and regroups
/// bits for casts between vectors of different widths.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// A component of a vector, or a column of a matrix.
const Expr *FunctionWriter::getPart(const Expr *Whole, unsigned Index) {
  if (Whole->Type.Columns == 1)
    return B.slice(Whole, Index);
  if (Whole->Kind == Expr::Construct)
    return (*Whole)[Index];
  return B.index(Whole, B.integer(Index),
                 {Whole->Type.Scalar, Whole->Type.Width});
}

const Expr *FunctionWriter::buildInsert(const ValueInfo &Info) {
  const ExprType Type = getType(Info);
  const auto *I = cast<Instruction>(Info.V);
  if (I->getType()->isStructTy())
    return refuse(I, "this insertvalue is not legal");
  if (isa<InsertElementInst>(I) && !isa<ConstantInt>(I->getOperand(2))) {
    const Expr *Copy = Body.copy(get(I->getOperand(0), Type.Scalar));
    const Expr *Place =
        C.element(Copy, get(I->getOperand(2)), Type.Width, Type.Scalar);
    Body.assign(Place, get(I->getOperand(1)));
    return Copy;
  }

  SmallVector<const Expr *, 4> Parts(Type.Columns > 1 ? Type.Columns
                                                      : Type.Width);
  const Value *Base = nullptr;
  for (const ValueInfo *Link = &Info;
       Link && (Link == &Info || Link->Form == ValueInfo::Link);
       Link = Values.find(Base)) {
    I = cast<Instruction>(Link->V);
    const auto *Column = dyn_cast<InsertValueInst>(I);
    const uint64_t Index =
        Column ? Column->getIndices().front()
               : cast<ConstantInt>(I->getOperand(2))->getZExtValue();
    if (Index < Parts.size() && !Parts[Index])
      Parts[Index] = get(I->getOperand(1), Type.Scalar);
    Base = I->getOperand(0);
  }
  if (is_contained(Parts, nullptr)) {
    const Expr *Rest = B.reinterpret(Body.hold(get(Base)), Type.Scalar);
    for (auto [Index, Part] : enumerate(Parts))
      if (!Part)
        Part = getPart(Rest, Index);
  }
  return Type.Columns > 1 ? B.matrix(Parts) : B.vector(Parts);
}

const Expr *FunctionWriter::buildExtract(const Instruction &I) {
  const Expr *Whole = get(I.getOperand(0));
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    const unsigned Index = Extract->getIndices().front();
    if (!I.getOperand(0)->getType()->isStructTy())
      return getPart(Whole, Index);
    // The result of a sparse access is a list of its two variables.
    return Whole->Kind == Expr::Call
               ? (*Whole)[Index]
               : refuse(&I, "this extractvalue is not legal");
  }
  const Expr *Index = get(I.getOperand(1));
  if (Index->Kind == Expr::Literal)
    return B.slice(Whole, Index->Bits < Whole->Type.Width ? Index->Bits : 0);
  return C.element(Whole, Index, Whole->Type.Width, Whole->Type.Scalar);
}

const Expr *FunctionWriter::buildShuffle(const ValueInfo &Info) {
  const auto &Shuffle = *cast<ShuffleVectorInst>(Info.V);
  const unsigned Width = getWidth(Shuffle.getOperand(0)->getType());

  // A run takes neighbouring components from one operand. One that may be
  // anything takes what would come next.
  struct Run {
    unsigned Operand;
    SmallVector<uint8_t, 4> Lanes;
  };
  SmallVector<Run, 4> Runs;
  unsigned Counts[2] = {};
  unsigned Last = 0;
  for (const int Element : Shuffle.getShuffleMask()) {
    if (Element >= 0)
      Last = Element;
    else if (!Runs.empty() && (Last + 1) % Width)
      ++Last;
    if (Runs.empty() || Runs.back().Operand != Last / Width) {
      Runs.push_back({Last / Width, {}});
      ++Counts[Last / Width];
    }
    Runs.back().Lanes.push_back(Last % Width);
  }

  const Expr *Operands[2] = {};
  for (unsigned I : {0, 1})
    if (Counts[I])
      Operands[I] = Counts[I] > 1 ? Body.hold(get(Shuffle.getOperand(I)))
                                  : get(Shuffle.getOperand(I));
  if (Runs.size() == 1)
    return B.swizzle(Operands[Runs.front().Operand], Runs.front().Lanes);
  SmallVector<const Expr *, 4> Parts;
  for (const Run &R : Runs)
    Parts.push_back(B.reinterpret(B.swizzle(Operands[R.Operand], R.Lanes),
                                  getType(Info).Scalar));
  return B.vector(Parts);
}

namespace {

/// GLSL's functions between one wide scalar and a vector of narrow ones.
struct Packing {
  ScalarType Whole, Part;
  const char *Pack, *Unpack;
};

} // namespace

/// Those for floats come first, since they need no other extension.
static constexpr Packing Packings[] = {
    {ScalarType::F64, ScalarType::U32, "packDouble2x32", "unpackDouble2x32"},
    {ScalarType::U32, ScalarType::F16, "packFloat2x16", "unpackFloat2x16"},
    {ScalarType::U64, ScalarType::U32, "packUint2x32", "unpackUint2x32"},
    {ScalarType::U64, ScalarType::U16, "packUint4x16", "unpackUint4x16"},
    {ScalarType::U32, ScalarType::U16, "packUint2x16", "unpackUint2x16"},
    {ScalarType::U32, ScalarType::U8, "pack32", "unpack8"},
    {ScalarType::U16, ScalarType::U8, "pack16", "unpack8"},
};

/// No vector has more than four parts, so there is one for each cast.
static const Packing &findPacking(ScalarType Whole, ScalarType Part) {
  const auto Fits = [](ScalarType Has, ScalarType Wanted) {
    return Has == Wanted ||
           (!isFloat(Has) && getBitWidth(Has) == getBitWidth(Wanted));
  };
  return *find_if(Packings, [&](const Packing &P) {
    return Fits(P.Whole, Whole) && Fits(P.Part, Part);
  });
}

const Expr *FunctionWriter::joinBits(const Expr *Parts, ScalarType To) {
  const Packing &P = findPacking(To, Parts->Type.Scalar);
  return B.reinterpret(B.call(P.Pack, P.Whole, B.reinterpret(Parts, P.Part)),
                       To);
}

const Expr *FunctionWriter::splitBits(const Expr *Whole, ScalarType To) {
  const Packing &P = findPacking(Whole->Type.Scalar, To);
  const ExprType Parts(P.Part, getBitWidth(P.Whole) / getBitWidth(P.Part));
  return B.reinterpret(B.call(P.Unpack, Parts, B.reinterpret(Whole, P.Whole)),
                       To);
}

const Expr *FunctionWriter::buildBitcast(const ValueInfo &Info) {
  const Expr *X = get(cast<Instruction>(Info.V)->getOperand(0));
  const ExprType From = X->Type, To = getType(Info);
  if (From.isBool())
    return refuse(Info.V, "a bitcast of i1 is not legal");
  if (From.Width == To.Width)
    return B.reinterpret(X, To.Scalar);

  const unsigned Wholes = std::min(From.Width, To.Width);
  const unsigned Ratio = std::max(From.Width, To.Width) / Wholes;
  if (Wholes > 1)
    X = Body.hold(X);
  SmallVector<const Expr *, 2> Results;
  for (unsigned I = 0; I != Wholes; ++I)
    Results.push_back(From.Width > To.Width
                          ? joinBits(B.slice(X, I * Ratio, Ratio), To.Scalar)
                          : splitBits(B.slice(X, I), To.Scalar));
  return B.vector(Results);
}
