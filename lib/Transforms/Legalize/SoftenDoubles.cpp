//===- SoftenDoubles.cpp - Computes doubles as integers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces each scalar double with the `i64` of its bits, and each operation
/// on it with the integer code of SoftFloat.h.
///
//===----------------------------------------------------------------------===//

#include "SoftFloat.h"
#include "Splitter.h"
#include "Steps.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {

class DoubleSoftener final : public Splitter {
public:
  explicit DoubleSoftener(Module &M) : Splitter(M), Soft(B) {}

private:
  bool isSplit(Type *T) override { return T->isDoubleTy(); }
  bool getPartTypes(Type *, SmallVectorImpl<Type *> &Types) override {
    Types.assign(1, B.getInt64Ty());
    return true;
  }
  Parts takeApart(Value *V) override {
    if (isa<UndefValue>(V))
      return {B.getInt64(0)};
    return {B.CreateBitCast(V, B.getInt64Ty())};
  }
  bool rewrite(Instruction &I) override;

  /// These give null for what they cannot do.
  Value *computeCall(CallInst &Call, ArrayRef<Value *> Operands);
  Value *compute(Instruction &I, ArrayRef<Value *> Operands);

  SoftFloat Soft;
};

} // namespace

Value *DoubleSoftener::computeCall(CallInst &Call, ArrayRef<Value *> Operands) {
  Value *X = Operands[0];
  switch (const Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::fabs:
    return Soft.abs(X);
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::roundeven:
    return Soft.roundToWhole(ID, X);
  case Intrinsic::sqrt:
    return Soft.sqrt(X);
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return Soft.multiplyAdd(X, Operands[1], Operands[2]);
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
    return Soft.choose(ID == Intrinsic::maximumnum, X, Operands[1]);
  case Intrinsic::ldexp:
    return Soft.scale(X, Operands[1]);
  default:
    break;
  }
  switch (const OpCode Code = getOpCode(&Call)) {
  case OpCode::RSqrt:
    return Soft.divide(Soft.getConstant(1), Soft.sqrt(X));
  case OpCode::Fract:
    return Soft.add(X, Soft.negate(Soft.roundToWhole(Intrinsic::floor, X)));
  case OpCode::Round:
    return Soft.roundToWhole(Intrinsic::roundeven, X);
  case OpCode::FMin:
  case OpCode::FMax:
    return Soft.choose(Code == OpCode::FMax, X, Operands[1]);
  case OpCode::FClamp:
  case OpCode::NClamp:
    return Soft.choose(false, Soft.choose(true, X, Operands[1]), Operands[2]);
  default:
    return nullptr;
  }
}

Value *DoubleSoftener::compute(Instruction &I, ArrayRef<Value *> Operands) {
  Value *X = Operands[0];
  Type *T = I.getType();
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return Soft.negate(X);
  case Instruction::FAdd:
    return Soft.add(X, Operands[1]);
  case Instruction::FSub:
    return Soft.add(X, Soft.negate(Operands[1]));
  case Instruction::FMul:
    return Soft.multiply(X, Operands[1]);
  case Instruction::FDiv:
    return Soft.divide(X, Operands[1]);
  case Instruction::FCmp:
    return Soft.compare(cast<FCmpInst>(I).getPredicate(), X, Operands[1]);
  case Instruction::Select:
    return B.CreateSelect(X, Operands[1], Operands[2]);
  case Instruction::BitCast:
    return B.CreateBitCast(X, isSplit(T) ? B.getInt64Ty() : T);
  case Instruction::FPExt:
    X = B.CreateFPExt(X, B.getFloatTy());
    return Soft.convert(B.CreateBitCast(X, B.getInt32Ty()), 64);
  case Instruction::FPTrunc:
    return T->isFloatTy() ? B.CreateBitCast(Soft.convert(X, 32), T) : nullptr;
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return Soft.fromInteger(X, isa<SIToFPInst>(I), 64);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return B.CreateTrunc(Soft.toInteger(X), T);
  case Instruction::Call:
    return computeCall(cast<CallInst>(I), Operands);
  default:
    return nullptr;
  }
}

bool DoubleSoftener::rewrite(Instruction &I) {
  SmallVector<Value *, 4> Operands;
  for (Value *V : I.operand_values())
    Operands.push_back(isSplit(V->getType()) ? getParts(V).front() : V);
  Value *Result = compute(I, Operands);
  if (!Result)
    return keep(I, [&](Value *V) {
      return B.CreateBitCast(getParts(V).front(), V->getType());
    });
  if (isSplit(I.getType()))
    setParts(I, {Result});
  else
    setResult(I, Result);
  return true;
}

Expected<bool> legalize::softenDoubles(Module &M) {
  return DoubleSoftener(M).run();
}
