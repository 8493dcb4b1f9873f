//===- Composites.cpp - Vectors and matrices in SPIR-V --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the instructions that build and take apart vectors and matrices.
///
//===----------------------------------------------------------------------===//

#include "Composites.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

/// The place that an `insertelement` or `insertvalue` fills, if it is known.
static std::optional<unsigned> getInsertedPlace(const Value *V) {
  if (const auto *Insert = dyn_cast<InsertValueInst>(V))
    return Insert->getNumIndices() == 1 ? std::optional(Insert->getIndices()[0])
                                        : std::nullopt;
  uint64_t Lane;
  if (match(V, m_InsertElt(m_Value(), m_Value(), m_ConstantInt(Lane))) &&
      Lane < getWidth(V->getType()))
    return Lane;
  return std::nullopt;
}

/// Whether \p V is an insertion that only others go on from.
static bool isInsideChain(const Value *V) {
  return getInsertedPlace(V) && all_of(V->uses(), [](const Use &U) {
           return U.getOperandNo() == 0 && getInsertedPlace(U.getUser());
         });
}

using PartList = SmallVector<const Value *, 4>;

/// What a chain of insertions puts in each place, or null, and what it starts
/// from.
static const Value *collectChain(const Instruction &Last, PartList &Parts) {
  Type *T = Last.getType();
  Parts.assign(T->isVectorTy()  ? getWidth(T)
               : T->isArrayTy() ? T->getArrayNumElements()
                                : T->getStructNumElements(),
               nullptr);
  const Value *V = &Last;
  do {
    const auto *Insert = cast<Instruction>(V);
    const Value *&Part = Parts[getInsertedPlace(V).value_or(0)];
    if (!Part)
      Part = Insert->getOperand(1);
    V = Insert->getOperand(0);
  } while (isInsideChain(V));
  return V;
}

const Value *writer::getSplat(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return C->getType()->isVectorTy() ? C->getSplatValue() : nullptr;
  if (!isa<InsertElementInst>(V) || !getInsertedPlace(V) ||
      !isValueType(V->getType()))
    return nullptr;
  PartList Parts;
  collectChain(*cast<Instruction>(V), Parts);
  return all_equal(Parts) ? Parts[0] : nullptr;
}

std::optional<unsigned> writer::getScalarFactor(const User *U) {
  if (U->getType()->isVectorTy() && match(U, m_FMul(m_Value(), m_Value())) &&
      U->getOperand(0) != U->getOperand(1))
    for (unsigned I : {1, 0})
      if (getSplat(U->getOperand(I)))
        return I;
  return std::nullopt;
}

namespace {
/// A part of a vector: a scalar, or a component of another vector.
struct Piece {
  const Value *Source;
  std::optional<unsigned> Lane;
};
} // namespace

/// Whether \p V is a component of a vector that only goes into other vectors.
static bool isOnlyMoved(const Value *V) {
  const auto *Extract = dyn_cast<ExtractElementInst>(V);
  const auto *Lane =
      Extract ? dyn_cast<ConstantInt>(Extract->getIndexOperand()) : nullptr;
  return Lane && !Lane->uge(getWidth(Extract->getVectorOperandType())) &&
         all_of(V->users(), IsaPred<InsertElementInst>);
}

/// One shuffle, if the pieces come from two vectors, or from one and constants.
static Id tryShuffle(WriterContext &W, Type *T, ArrayRef<Piece> Pieces) {
  SmallVector<const Value *, 2> Sources;
  SmallVector<Constant *, 4> Constants;
  for (const Piece &P : Pieces) {
    if (!P.Lane && !isa<Constant>(P.Source))
      return Id::None;
    if (!P.Lane)
      Constants.push_back(const_cast<Constant *>(cast<Constant>(P.Source)));
    else if (!is_contained(Sources, P.Source))
      Sources.push_back(P.Source);
  }
  if (Sources.empty() || Sources.size() + !Constants.empty() > 2)
    return Id::None;
  if (Constants.size() == 1)
    Constants.push_back(Constants[0]);
  const Value *Second =
      Constants.empty() ? Sources.back() : ConstantVector::get(Constants);
  OperandList Ops = {W.get(Sources[0]), W.get(Second)};
  const unsigned Width = getWidth(Sources[0]->getType());
  unsigned NextConstant = 0;
  for (const Piece &P : Pieces)
    Ops.push_back(Literal{!P.Lane                  ? Width + NextConstant++
                          : P.Source == Sources[0] ? *P.Lane
                                                   : Width + *P.Lane});
  return W.emit(Op::OpVectorShuffle, W.getType(T), Ops);
}

/// Splits off the pieces at the front that come from one source.
static ArrayRef<Piece> takeRun(ArrayRef<Piece> &Pieces) {
  ArrayRef<Piece> Run = Pieces.take_while(
      [&](const Piece &P) { return P.Lane && P.Source == Pieces[0].Source; });
  if (Run.empty())
    Run = Pieces.take_front();
  Pieces = Pieces.drop_front(Run.size());
  return Run;
}

/// Whether a run is its source as that is.
static bool isWhole(ArrayRef<Piece> Run) {
  return Run.size() == getWidth(Run[0].Source->getType()) &&
         all_of(enumerate(Run),
                [](auto P) { return P.value().Lane.value_or(0) == P.index(); });
}

static Id writeVector(WriterContext &W, Type *T, ArrayRef<Piece> Pieces) {
  SmallVector<ArrayRef<Piece>, 4> Runs;
  for (ArrayRef<Piece> Rest = Pieces; !Rest.empty();)
    Runs.push_back(takeRun(Rest));
  if (Runs.size() == 1 && isWhole(Runs[0]))
    return W.get(Pieces[0].Source);
  if (!all_of(Runs, isWhole))
    if (const Id Shuffled = tryShuffle(W, T, Pieces); Shuffled != Id::None)
      return Shuffled;

  OperandList Ops;
  const Id Scalar = W.getType(T->getScalarType());
  for (ArrayRef<Piece> Run : Runs) {
    if (isWhole(Run))
      Ops.push_back(W.get(Run[0].Source));
    else if (Run.size() > 1)
      Ops.push_back(tryShuffle(W, withWidth(T, Run.size()), Run));
    else
      Ops.push_back(
          W.emitOnce(Op::OpCompositeExtract, Scalar,
                     {W.get(Run[0].Source), Literal{Run[0].Lane.value_or(0)}}));
  }
  return W.emit(Op::OpCompositeConstruct, W.getType(T), Ops);
}

static Id writeChain(WriterContext &W, const Instruction &I) {
  if (isInsideChain(&I) || all_of(I.uses(), [](const Use &U) {
        return getScalarFactor(U.getUser()) == U.getOperandNo();
      }))
    return Id::None;
  const Id Type = W.getType(I.getType());
  if (W.hasFailed())
    return Type;
  PartList Parts;
  const Value *Base = collectChain(I, Parts);
  if (const auto *Known = dyn_cast<Constant>(Base))
    for (auto [Index, Part] : enumerate(Parts))
      if (!Part)
        Part = Known->getAggregateElement(Index);

  const size_t Kept = count(Parts, nullptr);
  const bool Moves =
      any_of(Parts, [](const Value *V) { return V && isOnlyMoved(V); });
  if (I.getType()->isVectorTy() && (Moves || Kept + 1 < Parts.size())) {
    SmallVector<Piece, 4> Pieces;
    for (auto [Index, Part] : enumerate(Parts)) {
      const Value *Source;
      uint64_t Lane;
      if (!Part)
        Pieces.push_back({Base, Index});
      else if (isOnlyMoved(Part) &&
               match(Part, m_ExtractElt(m_Value(Source), m_ConstantInt(Lane))))
        Pieces.push_back({Source, Lane});
      else
        Pieces.push_back({Part, std::nullopt});
    }
    return writeVector(W, I.getType(), Pieces);
  }
  if (!Kept)
    return W.emitLike(I, Op::OpCompositeConstruct, Parts);
  Id Result = W.get(Base);
  for (auto [Index, Part] : enumerate(Parts))
    if (Part)
      Result = W.emit(Op::OpCompositeInsert, Type,
                      {W.get(Part), Result, Literal{uint32_t(Index)}});
  return Result;
}

static Id writeExtractElement(WriterContext &W, const ExtractElementInst &I) {
  const auto *Lane = dyn_cast<ConstantInt>(I.getIndexOperand());
  if (!Lane || Lane->uge(getWidth(I.getVectorOperandType())))
    return W.emitLike(I, Op::OpVectorExtractDynamic,
                      {I.getVectorOperand(), I.getIndexOperand()});
  return isOnlyMoved(&I) ? Id::None : W.get(&I);
}

static Id writeShuffle(WriterContext &W, const ShuffleVectorInst &I) {
  const Id Type = W.getType(I.getType());
  const Id First = W.get(I.getOperand(0));
  OperandList Ops = {
      First, isa<UndefValue>(I.getOperand(1)) ? First : W.get(I.getOperand(1))};
  for (int Lane : I.getShuffleMask())
    Ops.push_back(Literal{uint32_t(std::max(Lane, 0))});
  return W.emit(Op::OpVectorShuffle, Type, Ops);
}

Id writer::writeComposite(WriterContext &W, const Instruction &I) {
  if (getInsertedPlace(&I))
    return writeChain(W, I);
  switch (I.getOpcode()) {
  case Instruction::ExtractElement:
    return writeExtractElement(W, cast<ExtractElementInst>(I));
  case Instruction::InsertElement:
    return W.emitLike(I, Op::OpVectorInsertDynamic,
                      {I.getOperand(0), I.getOperand(1), I.getOperand(2)});
  case Instruction::ShuffleVector:
    return writeShuffle(W, cast<ShuffleVectorInst>(I));
  case Instruction::ExtractValue: {
    OperandList Ops = {W.get(I.getOperand(0))};
    for (unsigned Index : cast<ExtractValueInst>(I).indices())
      Ops.push_back(Literal{Index});
    return W.emit(Op::OpCompositeExtract, W.getType(I.getType()), Ops);
  }
  default:
    return W.refuse(I);
  }
}
