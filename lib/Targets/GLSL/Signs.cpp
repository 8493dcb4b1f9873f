//===- Signs.cpp - Chooses between int and uint ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses `int` or `uint` for each integer, so that few conversions are
/// needed. LLVM's integers have no sign. Those that meet in an operation which
/// ignores the sign form a class, and each operation that needs a sign votes
/// for its class.
///
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Values.h"
#include "shaderopt/IR/Variables.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// A vote saves a conversion. A hint only says what reads more naturally.
static constexpr int Vote = 8, Hint = 1;

namespace {

class SignChooser {
public:
  SignChooser(ValueTable &Values, const Interface &IF,
              const BufferTable &Buffers)
      : Values(Values), IF(IF), Buffers(Buffers), Classes(Values.size()),
        Votes(Values.size()) {}

  void run();

private:
  void vote(const Value *V, bool Signed, int Weight = Vote);
  void vote(const Value *V, ScalarType Declared);
  void join(const Value *A, const Value *B);
  void joinOperands(const Instruction &I, unsigned First, unsigned End);
  void voteTexel(const Value *V, const Value *Handle);
  void visitInstruction(const Instruction &I);
  void visitIntrinsic(const CallInst &Call);
  void visitOp(const CallInst &Call, OpCode Code);

  ValueTable &Values;
  const Interface &IF;
  const BufferTable &Buffers;
  IntEqClasses Classes;
  /// Positive for signed.
  SmallVector<int64_t, 0> Votes;
};

} // namespace

/// Variables count too, for the integers that they may hold.
static bool mayHaveSign(const Value *V) {
  const Type *T = V->getType()->getScalarType();
  return T->isPointerTy() || (T->isIntegerTy() && !T->isIntegerTy(1));
}

void SignChooser::vote(const Value *V, bool Signed, int Weight) {
  if (const ValueInfo *Info = V && mayHaveSign(V) ? Values.find(V) : nullptr)
    Votes[Values.getIndex(*Info)] += Signed ? Weight : -Weight;
}

void SignChooser::vote(const Value *V, ScalarType Declared) {
  if (!isFloat(Declared))
    vote(V, isSigned(Declared));
}

void SignChooser::join(const Value *A, const Value *B) {
  if (!mayHaveSign(A) || !mayHaveSign(B))
    return;
  if (const auto *Element = dyn_cast<ConstantExpr>(B))
    B = Element->getOperand(0);
  const ValueInfo *First = Values.find(A), *Second = Values.find(B);
  if (First && Second)
    Classes.join(Values.getIndex(*First), Values.getIndex(*Second));
}

void SignChooser::joinOperands(const Instruction &I, unsigned First,
                               unsigned End) {
  for (unsigned Index = First; Index != End; ++Index)
    join(&I, I.getOperand(Index));
}

void SignChooser::voteTexel(const Value *V, const Value *Handle) {
  if (const auto *Op = dyn_cast<HandleOp>(Handle))
    vote(V, IF.Resources[Op->getResource()].TexelType);
}

void SignChooser::visitInstruction(const Instruction &I) {
  switch (const unsigned Opcode = I.getOpcode()) {
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    vote(&I, false, Hint);
    [[fallthrough]];
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
    return joinOperands(I, 0, 2);
  case Instruction::SDiv:
  case Instruction::SRem:
  case Instruction::UDiv:
  case Instruction::URem:
    vote(&I, Opcode == Instruction::SDiv || Opcode == Instruction::SRem);
    return joinOperands(I, 0, 2);
  case Instruction::AShr:
  case Instruction::LShr:
    vote(&I, Opcode == Instruction::AShr);
    [[fallthrough]];
  case Instruction::Shl:
  case Instruction::ExtractElement:
  case Instruction::Freeze:
  case Instruction::GetElementPtr:
  case Instruction::Load:
    return joinOperands(I, 0, 1);
  case Instruction::Store:
    return join(I.getOperand(0), I.getOperand(1));
  case Instruction::PHI:
    return joinOperands(I, 0, I.getNumOperands());
  case Instruction::Select:
    return joinOperands(I, 1, 3);
  case Instruction::ICmp:
    join(I.getOperand(0), I.getOperand(1));
    if (const auto &Compare = cast<ICmpInst>(I); Compare.isRelational())
      vote(I.getOperand(isa<Constant>(I.getOperand(0))), Compare.isSigned());
    return;
  case Instruction::SExt:
  case Instruction::ZExt:
    vote(&I, Opcode == Instruction::SExt, Hint);
    return vote(I.getOperand(0), Opcode == Instruction::SExt);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return vote(I.getOperand(0), Opcode == Instruction::SIToFP);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return vote(&I, Opcode == Instruction::FPToSI);
  case Instruction::BitCast:
    return vote(&I, false, Hint);
  case Instruction::Call:
    return visitIntrinsic(cast<CallInst>(I));
  default:
    return;
  }
}

void SignChooser::visitIntrinsic(const CallInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
    vote(&Call, cast<MinMaxIntrinsic>(Call).isSigned());
    return joinOperands(Call, 0, 2);
  case Intrinsic::abs:
    vote(&Call, true);
    [[fallthrough]];
  case Intrinsic::bitreverse:
    return joinOperands(Call, 0, 1);
  case Intrinsic::fptoui_sat:
    return vote(&Call, false);
  case Intrinsic::fptosi_sat:
  case Intrinsic::ctpop:
    return vote(&Call, true);
  default:
    return;
  }
}

void SignChooser::visitOp(const CallInst &Call, OpCode Code) {
  switch (Code) {
  case OpCode::InputLoad:
    return vote(&Call, IF.Inputs[cast<InputLoadOp>(Call).getVarying()].Type);
  case OpCode::OutputStore: {
    const auto &Store = cast<OutputStoreOp>(Call);
    return vote(Store.getValue(), IF.Outputs[Store.getVarying()].Type);
  }
  case OpCode::SpecConstant:
    return vote(
        &Call, IF.SpecConstants[cast<SpecConstantOp>(Call).getConstant()].Type);
  case OpCode::BufferLoad:
  case OpCode::BufferStore:
    if (const std::optional<ScalarType> Member =
            Buffers.getMemberType(cast<BufferAccessOp>(Call))) {
      for (const User *U : Call.users())
        if (isa<BitCastInst>(U))
          vote(U, *Member);
      return vote(cast<BufferAccessOp>(Call).getAccessed(), *Member);
    }
    return vote(cast<BufferAccessOp>(Call).getAccessed(), false, Hint);
  case OpCode::BufferAtomic:
    join(&Call, cast<BufferAtomicOp>(Call).getValue());
    return vote(&Call,
                getAtomicSign(cast<BufferAtomicOp>(Call).getKind()) == true);
  case OpCode::SharedAtomic:
    join(&Call, cast<SharedAtomicOp>(Call).getValue());
    return join(&Call, cast<SharedAtomicOp>(Call).getPointer());
  case OpCode::TexelLoad:
  case OpCode::TexelAtomic:
    vote(Call.getArgOperand(1), true);
    [[fallthrough]];
  case OpCode::Sample:
  case OpCode::SampleLod:
  case OpCode::Gather:
    return voteTexel(&Call, Call.getArgOperand(0));
  case OpCode::TexelStore:
    vote(cast<TexelStoreOp>(Call).getCoord(), true);
    return voteTexel(cast<TexelStoreOp>(Call).getValue(), Call.getOperand(0));
  case OpCode::WaveReadFirst:
  case OpCode::WaveShuffle:
  case OpCode::WaveShuffleXor:
  case OpCode::WaveShuffleUp:
  case OpCode::WaveShuffleDown:
  case OpCode::WaveReduce:
  case OpCode::QuadRead:
  case OpCode::QuadSwap:
    return joinOperands(Call, 0, 1);
  default:
    if (const std::optional<bool> Signed = getOperandSign(Code))
      vote(Call.getArgOperand(0), *Signed);
    return vote(&Call, hasSignedResult(Code));
  }
}

void SignChooser::run() {
  for (const ValueInfo &Info : Values) {
    if (Info.Code != OpCode::None)
      visitOp(*cast<CallInst>(Info.V), Info.Code);
    else if (const auto *I = dyn_cast<Instruction>(Info.V))
      visitInstruction(*I);
  }
  Classes.compress();
  SmallVector<int64_t, 0> Totals(Classes.getNumClasses());
  for (unsigned Index = 0; Index != Values.size(); ++Index)
    Totals[Classes[Index]] += Votes[Index];
  for (unsigned Index = 0; Index != Values.size(); ++Index)
    Values[Index].Signed = Totals[Classes[Index]] >= 0;

  // A shared variable must have the sign by which its atomics compare.
  for (const ValueInfo &Info : Values) {
    if (Info.Code != OpCode::SharedAtomic)
      continue;
    const auto *Atomic = cast<SharedAtomicOp>(Info.V);
    const std::optional<VariableElement> Element =
        matchVariableElement(Atomic->getPointer());
    const std::optional<bool> Signed = getAtomicSign(Atomic->getKind());
    if (Element && Signed)
      Values.find(Element->Variable)->Signed = *Signed;
  }
}

std::optional<bool> glsl::getAtomicSign(AtomicKind Kind) {
  if (Kind == AtomicKind::SMin || Kind == AtomicKind::SMax)
    return true;
  if (Kind == AtomicKind::UMin || Kind == AtomicKind::UMax)
    return false;
  return std::nullopt;
}

std::optional<bool> glsl::getOperandSign(OpCode Code) {
  switch (Code) {
  case OpCode::SSign:
  case OpCode::SClamp:
  case OpCode::FindSMSB:
  case OpCode::SMulHigh:
  case OpCode::SBitExtract:
  case OpCode::IsResident:
    return true;
  case OpCode::UClamp:
  case OpCode::FindUMSB:
  case OpCode::UMulHigh:
  case OpCode::UBitExtract:
  case OpCode::BitInsert:
  case OpCode::UnpackHalf2x16:
  case OpCode::UnpackUnorm2x16:
  case OpCode::UnpackSnorm2x16:
  case OpCode::UnpackUnorm4x8:
  case OpCode::UnpackSnorm4x8:
    return false;
  default:
    return std::nullopt;
  }
}

bool glsl::hasSignedResult(OpCode Code) {
  switch (Code) {
  case OpCode::FindLSB:
  case OpCode::FindUMSB:
  case OpCode::TextureSize:
  case OpCode::TextureLevels:
  case OpCode::TextureSamples:
    return true;
  default:
    return getOperandSign(Code) == true;
  }
}

void glsl::chooseSigns(ValueTable &Values, const Interface &IF,
                       const BufferTable &Buffers) {
  SignChooser(Values, IF, Buffers).run();
}
