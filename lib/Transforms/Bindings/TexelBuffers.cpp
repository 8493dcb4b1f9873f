//===- TexelBuffers.cpp - Storage buffers as texel buffers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites the accesses to a storage buffer as accesses to a texel buffer of
/// 32-bit words, one for each word that they touch. A store to a part of a word
/// becomes two atomic operations, so that it never disturbs the rest.
///
//===----------------------------------------------------------------------===//

#include "TexelBuffers.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned WordBytes = 4;
static constexpr unsigned WordBits = 32;

namespace {
/// Makes the accesses that stand for one access to a buffer.
class TexelAccess {
public:
  template <typename OpT>
  TexelAccess(ShaderBuilder &B, Value *Texels, const OpT &Op)
      : B(B), Texels(Texels), Index(Op.getIndex()), Stride(Op.getStride()) {}

  Value *load(Type *T, unsigned Offset);
  void store(Value *V, unsigned Offset);
  Value *getWord(unsigned Offset);

private:
  Value *getScaled(unsigned Scale, unsigned Offset);
  Value *getBitPosition(unsigned Offset);
  Value *loadWord(unsigned Offset);
  Value *loadScalar(Type *T, unsigned Offset);
  void storeWord(Value *Bits, unsigned Offset);
  void storeScalar(Value *V, unsigned Offset);

  ShaderBuilder &B;
  Value *Texels;
  Value *Index;
  unsigned Stride;
  /// The last product of the index, which the next word needs again.
  std::pair<unsigned, Value *> Product = {0, nullptr};
};
} // namespace

Value *TexelAccess::getScaled(unsigned Scale, unsigned Offset) {
  if (!Product.second || Product.first != Scale)
    Product = {Scale, B.CreateMul(Index, B.getIndex(Scale))};
  return B.CreateAdd(Product.second, B.getIndex(Offset));
}

Value *TexelAccess::getWord(unsigned Offset) {
  if (Stride % WordBytes == 0)
    return getScaled(Stride / WordBytes, Offset / WordBytes);
  return B.CreateLShr(getScaled(Stride, Offset), Log2_32(WordBytes));
}

Value *TexelAccess::getBitPosition(unsigned Offset) {
  if (Stride % WordBytes == 0)
    return B.getIndex(Offset % WordBytes * CHAR_BIT);
  Value *Byte = B.CreateAnd(getScaled(Stride, Offset), WordBytes - 1);
  return B.CreateShl(Byte, Log2_32(CHAR_BIT));
}

Value *TexelAccess::loadWord(unsigned Offset) {
  Type *Texel = withWidth(B.getInt32Ty(), 4);
  return B.createComponent(B.createTexelLoad(Texel, Texels, getWord(Offset)),
                           0);
}

Value *TexelAccess::loadScalar(Type *T, unsigned Offset) {
  const unsigned Width = T->getScalarSizeInBits();
  Value *Bits = loadWord(Offset);
  if (Width > WordBits) {
    Value *High = loadWord(Offset + WordBytes);
    Bits = B.createVector({Bits, High});
  } else if (Width < WordBits) {
    Value *Shifted = B.CreateLShr(Bits, getBitPosition(Offset));
    Bits = B.CreateTrunc(Shifted, B.getIntNTy(Width));
  }
  return B.CreateBitCast(Bits, T);
}

Value *TexelAccess::load(Type *T, unsigned Offset) {
  if (T->isArrayTy()) {
    Value *Matrix = PoisonValue::get(T);
    for (unsigned I = 0; I != T->getArrayNumElements(); ++I) {
      Value *Column = load(T->getArrayElementType(), Offset + I * RowSize);
      Matrix = B.CreateInsertValue(Matrix, Column, I);
    }
    return Matrix;
  }
  const unsigned Size = T->getScalarSizeInBits() / CHAR_BIT;
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != getWidth(T); ++I)
    Components.push_back(loadScalar(T->getScalarType(), Offset + I * Size));
  return B.createVector(Components);
}

void TexelAccess::storeWord(Value *Bits, unsigned Offset) {
  Value *Word = getWord(Offset);
  B.createTexelStore(Texels, Word, B.createVector({Bits, Bits, Bits, Bits}));
}

void TexelAccess::storeScalar(Value *V, unsigned Offset) {
  const unsigned Width = V->getType()->getScalarSizeInBits();
  if (Width >= WordBits) {
    const unsigned Count = Width / WordBits;
    Value *Words = B.CreateBitCast(V, withWidth(B.getInt32Ty(), Count));
    for (unsigned I = 0; I != Count; ++I)
      storeWord(B.createComponent(Words, I), Offset + I * WordBytes);
    return;
  }
  Value *Word = getWord(Offset);
  Value *Position = getBitPosition(Offset);
  Value *Mask =
      B.CreateShl(B.getInt32(maskTrailingOnes<uint32_t>(Width)), Position);
  B.createTexelAtomic(Texels, Word, AtomicKind::And, B.CreateNot(Mask));
  Value *Bits =
      B.CreateZExt(B.CreateBitCast(V, B.getIntNTy(Width)), B.getInt32Ty());
  B.createTexelAtomic(Texels, Word, AtomicKind::Or,
                      B.CreateShl(Bits, Position));
}

void TexelAccess::store(Value *V, unsigned Offset) {
  Type *T = V->getType();
  if (T->isArrayTy()) {
    for (unsigned I = 0; I != T->getArrayNumElements(); ++I)
      store(B.CreateExtractValue(V, I), Offset + I * RowSize);
    return;
  }
  const unsigned Size = T->getScalarSizeInBits() / CHAR_BIT;
  for (unsigned I = 0; I != getWidth(T); ++I)
    storeScalar(B.createComponent(V, I), Offset + I * Size);
}

/// Gives the result of \p Access, made through \p Texels; null for a store.
static Expected<Value *> convertAccess(ShaderBuilder &B, Instruction &Access,
                                       Value *Texels) {
  if (auto *Load = dyn_cast<BufferLoadOp>(&Access);
      Load && !Load->getType()->isStructTy())
    return TexelAccess(B, Texels, *Load)
        .load(Load->getType(), Load->getOffset());
  if (auto *Store = dyn_cast<BufferStoreOp>(&Access)) {
    TexelAccess(B, Texels, *Store).store(Store->getValue(), Store->getOffset());
    return nullptr;
  }
  if (auto *Atomic = dyn_cast<BufferAtomicOp>(&Access)) {
    if (!Atomic->getType()->isIntegerTy(WordBits))
      return atSourceOf(
          Access, makeError(unsupported("it has 64-bit or float atomics")));
    Value *Word = TexelAccess(B, Texels, *Atomic).getWord(Atomic->getOffset());
    return B.createTexelAtomic(Texels, Word, Atomic->getKind(),
                               Atomic->getValue(), Atomic->getExpected());
  }
  if (isa<BufferSizeOp>(Access))
    return B.CreateShl(B.createTextureSize(B.getInt32Ty(), Texels),
                       Log2_32(WordBytes));
  return atSourceOf(Access,
                    makeError(unsupported(
                        "its handle has a use that is not a load, a store, an "
                        "atomic or a size query; run shader-legalize first")));
}

static Error convertHandle(ShaderBuilder &B, const Interface &IF,
                           HandleOp &Handle) {
  B.SetInsertPoint(&Handle);
  Value *Texels = B.createResourceHandle(
      IF, Handle.getResource(), Handle.getIndex(), Handle.getNonUniform());
  while (!Handle.use_empty()) {
    auto *Access = cast<Instruction>(Handle.user_back());
    B.SetInsertPoint(Access);
    Expected<Value *> Result = convertAccess(B, *Access, Texels);
    if (!Result)
      return withKind(
          ErrorKind::Usage,
          inContext(formatv("{0} cannot become a texel buffer",
                            IF.Resources[Handle.getResource()].getSlot()),
                    Result.takeError()));
    if (*Result)
      Access->replaceAllUsesWith(*Result);
    Access->eraseFromParent();
  }
  Handle.eraseFromParent();
  return Error::success();
}

Error shaderopt::convertToTexelBuffers(Module &M, Interface &IF,
                                       const BitVector &Chosen) {
  if (Chosen.none())
    return Error::success();
  for (const unsigned Index : Chosen.set_bits()) {
    Resource &R = IF.Resources[Index];
    R.Descriptor = getTexelDescriptor(R);
    R.Dim = Dimension::Buffer;
    R.TexelType = ScalarType::U32;
    R.Format = ImageFormat::R32ui;
  }

  ShaderBuilder B(M);
  SmallVector<HandleOp *> Handles;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (auto *H = dyn_cast<HandleOp>(&I); H && Chosen[H->getResource()])
        Handles.push_back(H);
      // The buffers are now images, so a barrier for buffers must order images
      // too.
      auto *Barrier = dyn_cast<BarrierOp>(&I);
      if (Barrier && Barrier->getClasses() & BufferMemory)
        Barrier->setArgOperand(BarrierOp::ClassesArg,
                               B.getIndex(Barrier->getClasses() | ImageMemory));
    }
  for (HandleOp *Handle : Handles)
    if (Error E = convertHandle(B, IF, *Handle))
      return E;
  return Error::success();
}
