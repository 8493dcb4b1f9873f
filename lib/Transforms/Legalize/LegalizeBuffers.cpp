//===- LegalizeBuffers.cpp - Fits loads to uniform buffers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits the uniform buffer loads that do not fit one 16-byte row of 32-bit
/// words.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/LegalizeBuffers.h"
#include "BitString.h"
#include "Steps.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static bool fitsRows(Type *T, unsigned Stride, unsigned Offset) {
  Type *Column = T->isArrayTy() ? T->getArrayElementType() : T;
  if (Column->getScalarSizeInBits() != WordBits)
    return false;
  if (!Column->isVectorTy())
    return true;
  unsigned Start = Offset % RowSize;
  return Stride % RowSize == 0 &&
         (T->isArrayTy() ? Start == 0
                         : Start + getWidth(T) * WordBytes <= RowSize);
}

static bool isIllegal(const BufferLoadOp &Load, const Interface &IF) {
  if (Load.getType()->isStructTy())
    return true;
  if (fitsRows(Load.getType(), Load.getStride(), Load.getOffset()))
    return false;
  const auto *Handle = dyn_cast<HandleOp>(Load.getBuffer());
  return Handle && Handle->getResource() < IF.Resources.size() &&
         IF.Resources[Handle->getResource()].Descriptor !=
             Descriptor::StorageBuffer;
}

/// Whether every target can give the members of \p R their offsets. Only Vulkan
/// has the blocks that may follow other rules than std140.
static bool hasDeclarableLayout(const Interface &IF, const Resource &R) {
  if (!R.ExactLayout || !R.Size || R.Layout == Unassigned ||
      IF.Types[R.Layout].Kind != DataKind::Struct ||
      !isValidLayout(IF, R.Layout))
    return false;
  const auto Follows = [&](LayoutRules Rules) {
    return followsRules(IF, R.Layout, Rules);
  };
  return Follows(LayoutRules::Std140) ||
         (is_contained({Descriptor::PushConstants, Descriptor::ShaderRecord},
                       R.Descriptor) &&
          (Follows(LayoutRules::Std430) || Follows(LayoutRules::Scalar)));
}

/// The resources that every target declares with their members, since each
/// load reads one. Words would lose the names and types.
static BitVector findDeclaredBlocks(const Module &M, const Interface &IF) {
  BitVector Declared(IF.Resources.size());
  for (const auto [Index, R] : enumerate(IF.Resources))
    Declared[Index] =
        (R.Declaration && R.Layout != Unassigned) || hasDeclarableLayout(IF, R);
  for (const Function &F : M) {
    if (!declaresOp(F, OpCode::BufferLoad))
      continue;
    for (const User *U : F.users()) {
      const auto *Load = cast<BufferLoadOp>(U);
      const auto *Handle = dyn_cast<HandleOp>(Load->getBuffer());
      const unsigned Index = Handle ? Handle->getResource() : Unassigned;
      if (Index < Declared.size() && Declared[Index])
        Declared[Index] =
            findBufferPath(IF, IF.Resources[Index].Layout, /*IsExact=*/true,
                           Load->getAddress(), withoutStatus(Load->getType()))
                .has_value();
    }
  }
  return Declared;
}

/// Loads a value whose stride is whole words.
static Value *loadFromWords(ShaderBuilder &B, Type *T, Value *Buffer,
                            BufferAddress At) {
  Type *Word =
      T->getScalarType()->isFloatTy() ? B.getFloatTy() : B.getInt32Ty();
  unsigned Skipped = At.Offset % WordBytes;
  unsigned Count = divideCeil(Skipped * CHAR_BIT +
                                  T->getPrimitiveSizeInBits().getFixedValue(),
                              WordBits);
  BitString Bits(B);
  for (unsigned Offset = At.Offset - Skipped; Count != 0;) {
    unsigned Width = 1;
    if (At.Stride % RowSize == 0)
      Width = std::min(Count, (RowSize - Offset % RowSize) / WordBytes);
    Bits.append(B.createBufferLoad(withWidth(Word, Width), Buffer, At.Index,
                                   At.Stride, Offset));
    Offset += Width * WordBytes;
    Count -= Width;
  }
  return Bits.get(Skipped * CHAR_BIT, T);
}

/// Loads a value whose place within a word is known only at run time.
static Value *loadFromBytes(ShaderBuilder &B, Type *T, Value *Buffer,
                            BufferAddress At) {
  Value *Start = B.CreateMul(At.Index, B.getInt32(At.Stride));
  unsigned Size = T->getScalarSizeInBits() / CHAR_BIT;
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != getWidth(T); ++I) {
    Value *Byte = B.CreateAdd(Start, B.getInt32(At.Offset + I * Size));
    Value *Word = B.createBufferLoad(B.getInt32Ty(), Buffer,
                                     B.CreateLShr(Byte, Log2_32(WordBytes)),
                                     WordBytes, 0);
    Value *Shift =
        B.CreateShl(B.CreateAnd(Byte, WordBytes - 1), Log2_32(CHAR_BIT));
    Components.push_back(
        BitString(B, B.CreateLShr(Word, Shift)).get(0, T->getScalarType()));
  }
  return B.createVector(Components);
}

static void splitLoad(BufferLoadOp &Load) {
  ShaderBuilder B(&Load);
  BufferAddress At = Load.getAddress();
  auto *Emit = At.Stride % WordBytes == 0 ? loadFromWords : loadFromBytes;
  auto *Matrix = dyn_cast<ArrayType>(Load.getType());
  if (!Matrix) {
    replace(Load, Emit(B, Load.getType(), Load.getBuffer(), At));
    return;
  }
  Value *Result = PoisonValue::get(Matrix);
  for (unsigned I = 0; I != Matrix->getNumElements(); ++I) {
    Value *Column = Emit(B, Matrix->getElementType(), Load.getBuffer(), At);
    Result = B.CreateInsertValue(Result, Column, I);
    At.Offset += RowSize;
  }
  replace(Load, Result);
}

/// Returns the load without its status.
static Expected<BufferLoadOp *> dropStatus(BufferLoadOp &Load) {
  ShaderBuilder B(&Load);
  Value *Plain =
      B.createBufferLoad(withoutStatus(Load.getType()), Load.getBuffer(),
                         Load.getIndex(), Load.getStride(), Load.getOffset());
  for (User *U : make_early_inc_range(Load.users())) {
    auto *Member = dyn_cast<ExtractValueInst>(U);
    if (!Member || (Member->getIndices()[0] != 0 &&
                    !all_of(Member->users(), IsaPred<IsResidentOp>)))
      return atSourceOf(
          Load,
          makeError(unsupported("unsupported use of a buffer load's residency "
                                "status; only is.resident may use it")));
    if (Member->getIndices()[0] != 0)
      for (User *Test : make_early_inc_range(Member->users()))
        replace(*cast<Instruction>(Test), B.getTrue());
    replace(*Member, Plain);
  }
  Load.eraseFromParent();
  return cast<BufferLoadOp>(Plain);
}

/// Folds each `is.resident` to true if no access returns a status. None may
/// remain, since glslang declares the capability that it needs only for such an
/// access.
static bool foldStatusTests(Module &M) {
  const auto GivesStatus = [](const Function &F) {
    return F.getReturnType()->isStructTy() && !F.use_empty() &&
           getOpCode(F) != OpCode::None;
  };
  SmallString<32> Name({OpPrefix, getOpInfo(OpCode::IsResident).Name});
  Function *Test = M.getFunction(Name);
  if (!Test || any_of(M, GivesStatus))
    return false;
  for (User *Call : make_early_inc_range(Test->users()))
    replace(*cast<Instruction>(Call), ConstantInt::getTrue(M.getContext()));
  return true;
}

const Instruction *legalize::findIllegalBufferLoad(const Module &M,
                                                   const Interface &IF) {
  const BitVector Declared = findDeclaredBlocks(M, IF);
  for (const Function &F : M)
    if (declaresOp(F, OpCode::BufferLoad))
      for (const User *U : F.users())
        if (const auto &Load = *cast<BufferLoadOp>(U);
            isIllegal(Load, IF) &&
            (Load.getType()->isStructTy() ||
             !Declared[cast<HandleOp>(Load.getBuffer())->getResource()]))
          return &Load;
  return nullptr;
}

Expected<bool> legalize::legalizeBuffers(Module &M, Interface &IF) {
  SmallVector<BufferLoadOp *, 8> Loads;
  for (Function &F : M) {
    // A word fits anywhere.
    if (F.getReturnType()->getPrimitiveSizeInBits() == WordBits &&
        !F.getReturnType()->isVectorTy())
      continue;
    if (declaresOp(F, OpCode::BufferLoad))
      for (User *U : F.users())
        if (isIllegal(*cast<BufferLoadOp>(U), IF))
          Loads.push_back(cast<BufferLoadOp>(U));
  }
  const BitVector Declared =
      Loads.empty() ? BitVector() : findDeclaredBlocks(M, IF);
  for (BufferLoadOp *Load : Loads) {
    if (Load->getType()->isStructTy())
      if (Error E = dropStatus(*Load).moveInto(Load))
        return E;
    if (isIllegal(*Load, IF) &&
        !Declared[cast<HandleOp>(Load->getBuffer())->getResource()])
      splitLoad(*Load);
  }
  if (!Loads.empty())
    eraseDeadCode(M);
  return foldStatusTests(M) || !Loads.empty();
}

PreservedAnalyses LegalizeBuffersPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  return runStep(legalizeBuffers, M, AM);
}
