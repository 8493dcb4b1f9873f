//===- Emulate64Bit.cpp - 64-bit types in words ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates doubles and 64-bit integers with 32-bit integers, on devices that
/// lack them. It first splits 64-bit buffer accesses and wave shuffles into
/// words, and 64-bit vectors into scalars. Doubles then become 64-bit integers,
/// and those become pairs of words.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/Emulate64Bit.h"
#include "SoftFloat.h"
#include "Steps.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

/// One operation on doubles may become some thousand instructions.
static constexpr size_t MaxOperations = 1 << 13;

using TypeTest = function_ref<bool(Type *)>;

/// If \p I only loads, stores or shuffles a value, makes it move each component
/// as two words.
static void moveAsWords(ShaderBuilder &B, Instruction &I) {
  const OpCode Code = getOpCode(&I);
  const bool IsAccess =
      Code == OpCode::BufferLoad || Code == OpCode::BufferStore;
  if (!IsAccess &&
      !is_contained({OpCode::WaveShuffle, OpCode::WaveShuffleXor,
                     OpCode::WaveShuffleUp, OpCode::WaveShuffleDown,
                     OpCode::WaveReadFirst, OpCode::QuadRead, OpCode::QuadSwap},
                    Code))
    return;
  B.SetInsertPoint(&I);
  SmallVector<Value *, 5> Operands(cast<CallInst>(I).args());
  Value **Moved = Code == OpCode::BufferLoad ? nullptr
                  : IsAccess                 ? &Operands.back()
                                             : &Operands.front();
  Value *Whole = Moved ? *Moved : &I;
  Type *Words = withWidth(B.getInt32Ty(), 2), *T = Whole->getType();
  SmallVector<Value *, 4> Components;
  for (const unsigned Index : seq(getWidth(T))) {
    if (Moved)
      *Moved = B.CreateBitCast(B.createComponent(Whole, Index), Words);
    if (IsAccess)
      Operands[BufferLoadOp::OffsetArg] =
          B.getIndex(static_cast<BufferLoadOp &>(I).getOffset() + 8 * Index);
    if (Code == OpCode::BufferStore)
      B.createOp(Code, I.getType(), Operands);
    else
      Components.push_back(B.CreateBitCast(B.createOp(Code, Words, Operands),
                                           T->getScalarType()));
  }
  replace(I, Components.empty() ? nullptr : B.createVector(Components));
}

/// Drops the layout of each buffer that has a member of a type which the device
/// lacks, so that it is declared as words.
static bool dropLayouts(Interface &IF, LLVMContext &C, TypeTest IsLacking) {
  // A type refers only to earlier ones, whose answers are known.
  SmallVector<bool, 16> Has;
  const auto MemberHas = [&](const DataMember &Member) {
    return Has[Member.Type];
  };
  for (const DataType &T : IF.Types) {
    if (T.Kind == DataKind::Numeric)
      Has.push_back(IsLacking(getLLVMType(C, T.Scalar)));
    else if (T.Kind == DataKind::Array)
      Has.push_back(Has[T.Element]);
    else
      Has.push_back(any_of(T.Members, MemberHas));
  }
  bool Changed = false;
  for (Resource &R : IF.Resources)
    if (R.Layout != Unassigned && Has[R.Layout]) {
      R.Layout = Unassigned;
      Changed |= std::exchange(R.ExactLayout, false);
    }
  return Changed;
}

/// Expands \p I into operations that can be split into words. Returns null if
/// it needs no expansion or has none.
static Value *expandInteger(ShaderBuilder &B, Instruction &I) {
  SoftFloat Soft(B);
  Value *X = I.getOperand(0);
  Type *T = I.getType(), *From = X->getType();
  if (isa<SIToFPInst, UIToFPInst>(I) && From->isIntegerTy(64) && !T->isHalfTy())
    return B.CreateBitCast(
        Soft.fromInteger(X, isa<SIToFPInst>(I), T->getScalarSizeInBits()), T);
  if (!T->isIntegerTy(64))
    return nullptr;
  if (isa<FPToSIInst, FPToUIInst>(I) && !From->isHalfTy())
    return Soft.toInteger(
        B.CreateBitCast(X, B.getIntNTy(From->getScalarSizeInBits())));
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::abs)
    return B.createMath(Intrinsic::smax, {X, B.CreateNeg(X)});
  if (isa<SSignOp>(I))
    return B.CreateOr(B.CreateZExt(B.CreateIsNotNull(X), T),
                      B.CreateAShr(X, 63));
  if (isa<SClampOp, UClampOp>(I)) {
    const bool IsSigned = isa<SClampOp>(I);
    X = B.createMath(IsSigned ? Intrinsic::smax : Intrinsic::umax,
                     {X, I.getOperand(1)});
    return B.createMath(IsSigned ? Intrinsic::smin : Intrinsic::umin,
                        {X, I.getOperand(2)});
  }
  if (!isa<UMulHighOp, SMulHighOp>(I))
    return nullptr;
  X = B.CreateIntCast(X, B.getInt128Ty(), isa<SMulHighOp>(I));
  Value *Y = B.CreateIntCast(I.getOperand(1), X->getType(), isa<SMulHighOp>(I));
  return B.CreateTrunc(B.CreateLShr(B.CreateMul(X, Y), 64), T);
}

static void expandIntegers(Module &M) {
  ShaderBuilder B(M);
  const auto Candidates = findInstructions(M, [](Instruction &I) {
    return isa<CastInst, CallInst>(I) ||
           (I.isIntDivRem() && I.getType()->isIntegerTy(64));
  });
  // From the end, so that each instruction moves to a new block once.
  for (Instruction *I : reverse(Candidates)) {
    B.SetInsertPoint(I);
    if (I->getOpcode() == Instruction::SDiv ||
        I->getOpcode() == Instruction::UDiv)
      expandDivision(cast<BinaryOperator>(I));
    else if (I->isIntDivRem())
      expandRemainder(cast<BinaryOperator>(I));
    else if (Value *New = expandInteger(B, *I))
      replace(*I, New);
  }
}

/// Whether \p I is a multiply-add of floats that may round only once.
static bool mustBeFused(Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || Call->getIntrinsicID() != Intrinsic::fma ||
      !I.getType()->getScalarType()->isFloatTy())
    return false;
  // glslang marks the operands of a precise `fma`, but not the call itself.
  return I.getFastMathFlags().none() ||
         any_of(Call->args(), [](const Value *V) {
           return isa<BinaryOperator, UnaryOperator>(V) &&
                  cast<Instruction>(V)->getFastMathFlags().none();
         });
}

/// Computes those multiply-adds with 64-bit integers. Returns whether there was
/// one.
static Expected<bool> softenMultiplyAdds(Module &M) {
  const SmallVector<Instruction *, 8> Calls = findInstructions(M, mustBeFused);
  if (Calls.size() > MaxOperations)
    return makeError(
        pastLimit("more than {0} fused multiply-adds cannot be emulated; use a "
                  "version or a device with the feature precise"),
        MaxOperations);
  ShaderBuilder B(M);
  SoftFloat Soft(B);
  for (Instruction *Call : Calls) {
    B.SetInsertPoint(Call);
    SmallVector<Value *, 4> Components;
    for (const unsigned Index : seq(getWidth(Call->getType()))) {
      const auto Bits =
          map_to_vector<3>(cast<CallInst>(Call)->args(), [&](Value *V) {
            return B.CreateBitCast(B.createComponent(V, Index), B.getInt32Ty());
          });
      Components.push_back(B.CreateBitCast(
          Soft.multiplyAdd(Bits[0], Bits[1], Bits[2]), B.getFloatTy()));
    }
    replace(*Call, B.createVector(Components));
  }
  return !Calls.empty();
}

PreservedAnalyses Emulate64BitPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  bool Softened = false;
  if (!Env.has(Feature::Precise) &&
      reportError(M.getContext(), softenMultiplyAdds(M).moveInto(Softened)))
    return PreservedAnalyses::all();
  const bool HasDoubles = Env.has(Feature::Float64);
  const bool HasInt64 = Env.has(Feature::Int64);
  const auto IsLacking = [&](Type *T) {
    T = T->getScalarType();
    return T->isDoubleTy() ? !HasDoubles : T->isIntegerTy(64) && !HasInt64;
  };
  const SmallVector<Instruction *, 8> Wide =
      findInstructions(M, [&](Instruction &I) {
        const bool TakesIndex =
            isa<GetElementPtrInst, ExtractElementInst, InsertElementInst>(I);
        return IsLacking(I.getType()) ||
               any_of(I.operand_values(), [&](Value *V) {
                 return IsLacking(V->getType()) &&
                        !(TakesIndex && isa<ConstantInt>(V));
               });
      });
  if (!dropLayouts(*IF, M.getContext(), IsLacking) && Wide.empty() && !Softened)
    return PreservedAnalyses::all();
  const auto Fails = [&](Expected<bool> Step) {
    return reportError(M.getContext(), Step.takeError());
  };
  size_t NumOperations = 0;
  for (const Instruction *I : Wide)
    if (I->isIntDivRem() ||
        (isa<FPMathOperator, CastInst>(I) &&
         !isa<BitCastInst, PHINode, SelectInst, TruncInst, ZExtInst, SExtInst>(
             I)))
      NumOperations += getWidth(I->getType());
  if (NumOperations > MaxOperations) {
    Fails(makeError(
        pastLimit("more than {0} operations on 64-bit types cannot be "
                  "emulated; use a device with the features float64 and int64"),
        MaxOperations));
    return PreservedAnalyses::all();
  }

  {
    ShaderBuilder B(M);
    for (Instruction *I : Wide)
      moveAsWords(B, *I);
  }
  if (Fails(splitVectors(M, IsLacking)) ||
      (!HasDoubles && Fails(softenDoubles(M))))
    return PreservedAnalyses::none();
  if (!HasInt64)
    expandIntegers(M);
  LegalizePass({Env.has(Native::SaturatingConversions)}).run(M, AM);
  if (!HasInt64 && !M.getContext().getDiagHandlerPtr()->HasErrors &&
      !Fails(splitIntegers(M, /*HasInt64=*/false)))
    Fails(legalizeInstructions(M));
  return PreservedAnalyses::none();
}
