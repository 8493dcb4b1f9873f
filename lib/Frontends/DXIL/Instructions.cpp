//===- Instructions.cpp - Lowers LLVM's instructions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers LLVM's own instructions in DXIL. It gives arithmetic Direct3D's
/// meaning, and splits vectors and aggregates into scalars.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

void Lowering::lowerInstruction(const bc::Instruction &I) {
  const bool Writes = I.Opcode == Instruction::Store ||
                      I.Opcode == Instruction::AtomicRMW ||
                      I.Opcode == Instruction::AtomicCmpXchg;
  if (!Writes && !Source.Values[I.Result].UsedParts)
    return;
  if (I.MemoryTy)
    return lowerMemory(I);
  B.setPrecise(false);
  switch (I.Opcode) {
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
    return lowerMemberAccess(I);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
    return lowerVectorAccess(I);
  case Instruction::Select:
    return lowerSelect(I);
  case Instruction::PHI:
    fail("a phi must come before all other instructions of its block");
    return;
  default:
    break;
  }

  const bc::ValueID First = I.Operands.front(), Last = I.Operands.back();
  Type *From = Source.Values[First].Ty, *To = Source.Values[I.Result].Ty;
  if (From->isPointerTy() && To->isPointerTy())
    return define(I.Result, getSlot(First));
  if (From->isPointerTy() || To->isPointerTy()) {
    fail("DXIL does not allow casts between pointers and integers");
  } else if (From->isVectorTy() || To->isVectorTy()) {
    lowerElementwise(I);
  } else if (!lowerBreakTest(I)) {
    Value *X = get(First);
    define(I.Result, Slot::plain(lowerScalar(I, X, get(Last))));
  }
}

/// DXC keeps a block that leaves a loop inside that loop with a branch on
/// `dx.break.cond == 0`, which is always taken.
bool Lowering::lowerBreakTest(const bc::Instruction &I) {
  if (I.Opcode != Instruction::ICmp || I.Variant != CmpInst::ICMP_EQ ||
      Slots[I.Operands[0]].Kind != Slot::BreakWord ||
      Source.getInteger(I.Operands[1]) != 0U)
    return false;
  define(I.Result, {Slot::BreakCondition});
  return true;
}

Value *Lowering::lowerScalar(const bc::Instruction &I, Value *X, Value *Y) {
  const auto Op = static_cast<Instruction::BinaryOps>(I.Opcode);
  switch (I.Opcode) {
  case Instruction::FSub:
    // LLVM 3.7 has no fneg.
    if (auto *C = dyn_cast<ConstantFP>(X); C && C->isNegativeZeroValue())
      return B.CreateFNeg(Y);
    [[fallthrough]];
  case Instruction::FAdd:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FRem: {
    B.setPrecise(P.IsPrecise || !I.getFastMathFlags().allowContract());
    return B.CreateBinOpFMF(Op, X, Y, B.getFastMathFlags());
  }
  case Instruction::FNeg:
    return B.CreateFNeg(X);
  case Instruction::Or:
    return d3d::createOr(B, X, Y);
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return d3d::createShift(B, Op, X, Y);
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::SDiv:
  case Instruction::SRem:
    return d3d::createDivision(B, Op, X, Y);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return B.CreateCmp(static_cast<CmpInst::Predicate>(I.Variant), X, Y);
  default:
    return Instruction::isCast(I.Opcode) ? lowerCast(I, X)
                                         : B.CreateBinOp(Op, X, Y);
  }
}

Value *Lowering::lowerCast(const bc::Instruction &I, Value *X) {
  Type *Written = Source.Values[I.Result].Ty->getScalarType();
  Type *To = getScalarType(Written);
  switch (I.Opcode) {
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return d3d::createFloatToInt(B, X, To, I.Opcode == Instruction::FPToSI);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return B.CreateFPCast(X, To);
  case Instruction::BitCast:
    return createBitCast(X, Written);
  default:
    return B.CreateCast(static_cast<Instruction::CastOps>(I.Opcode), X, To);
  }
}

Value *Lowering::createBitCast(Value *X, Type *To) {
  // A half that is held as a float has the bits of a half here.
  if (X->getType()->isFloatTy() && To->getScalarSizeInBits() == 16)
    X = B.CreateFPTrunc(X, B.getHalfTy());
  X = B.CreateBitCast(X, To);
  return To->isHalfTy() ? B.CreateFPCast(X, getScalarType(To)) : X;
}

void Lowering::lowerElementwise(const bc::Instruction &I) {
  SmallVector<Value *, 4> X, Y;
  getParts(I.Operands.front(), X);
  getParts(I.Operands.back(), Y);
  if (X.size() != getWidth(Source.Values[I.Result].Ty))
    fail("DXIL has no casts between vectors of different lengths");
  if (failed())
    return;
  for (const auto [Left, Right] : zip(X, Y))
    Left = lowerScalar(I, Left, Right);
  defineParts(I.Result, X);
}

void Lowering::lowerSelect(const bc::Instruction &I) {
  const bc::ValueID IfTrue = I.Operands[1], IfFalse = I.Operands[2];
  if (!isSplittable(Source.Values[I.Result].Ty)) {
    const Slot Model = getSlot(
        Source.Values[IfTrue].Kind <= bc::ValueKind::Zero ? IfFalse : IfTrue);
    if (!Model.V) {
      fail("neither operand of the select is a known handle or pointer");
      return;
    }
    Value *Condition = get(I.Operands[0]);
    Value *X = getAlternative(IfTrue, Model);
    Value *Y = getAlternative(IfFalse, Model);
    return define(I.Result, withChoice(Model, B.CreateSelect(Condition, X, Y)));
  }
  SmallVector<Value *, 4> Conditions, X, Y;
  getParts(I.Operands[0], Conditions);
  getParts(IfTrue, X);
  getParts(IfFalse, Y);
  if (failed())
    return;
  for (size_t N = 0; N != X.size(); ++N)
    X[N] = B.CreateSelect(Conditions[N % Conditions.size()], X[N], Y[N]);
  defineParts(I.Result, X);
}

void Lowering::lowerMemberAccess(const bc::Instruction &I) {
  const bool IsInsert = I.Opcode == Instruction::InsertValue;
  const Slot Whole = getSlot(I.Operands[0]);
  if (Whole.Kind != Slot::Split) {
    fail("an operand is not a small aggregate of numbers");
    return;
  }
  Type *Ty = Source.Values[I.Operands[0]].Ty;
  uint64_t First = 0;
  for (const unsigned Index : I.Operands.drop_front(IsInsert ? 2 : 1)) {
    if (Ty->isArrayTy())
      First += Index * getLayout(Ty->getArrayElementType()).NumScalars;
    else
      for (Type *Before : Ty->subtypes().take_front(Index))
        First += getLayout(Before).NumScalars;
    Ty = GetElementPtrInst::getTypeAtIndex(Ty, Index);
  }

  SmallVector<Value *, 8> Result, Inserted;
  if (IsInsert) {
    getParts(I.Operands[0], Result);
    getParts(I.Operands[1], Inserted);
    copy(Inserted, Result.begin() + First);
  } else {
    append_range(Result, ArrayRef(Parts).slice(Whole.ID + First,
                                               getLayout(Ty).NumScalars));
  }
  defineParts(I.Result, Result);
}

void Lowering::lowerVectorAccess(const bc::Instruction &I) {
  SmallVector<Value *, 8> Values, Indices;
  getParts(I.Operands[0], Values);
  getParts(I.Operands.back(), Indices);
  if (I.Opcode == Instruction::ShuffleVector)
    getParts(I.Operands[1], Values);
  if (failed())
    return;
  const auto IsIndex = [&](Value *Index, size_t N) {
    return B.CreateICmpEQ(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                          B.getIndex(N));
  };
  if (I.Opcode == Instruction::InsertElement) {
    Value *Inserted = get(I.Operands[1]);
    for (const auto [N, V] : enumerate(Values))
      V = B.CreateSelect(IsIndex(Indices[0], N), Inserted, V);
    return defineParts(I.Result, Values);
  }
  for (Value *&Index : Indices) {
    if (auto *Known = dyn_cast<ConstantInt>(Index)) {
      Index =
          Values[Known->getValue().ult(Values.size()) ? Known->getZExtValue()
                                                      : 0];
      continue;
    }
    spend(Values.size());
    Value *Chosen = Values[0];
    for (size_t N = 1; N != Values.size(); ++N)
      Chosen = B.CreateSelect(IsIndex(Index, N), Values[N], Chosen);
    Index = Chosen;
  }
  defineParts(I.Result, Indices);
}
