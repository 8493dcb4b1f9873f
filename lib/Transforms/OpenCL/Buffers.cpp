//===- Buffers.cpp - Buffers as pointers ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers buffer accesses to loads and stores with bounds checks. OpenCL has no
/// robust buffer access, and a CPU device would run an out-of-bounds access in
/// the host's memory. So each scalar goes through a small function that checks
/// it against the buffer's size: past the end, it reads 0 and writes nothing.
///
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "shaderopt/Transforms/OpenCL/AssignArguments.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::opencl;

static AtomicRMWInst::BinOp getOperation(AtomicKind Kind) {
  switch (Kind) {
  case AtomicKind::Add:
    return AtomicRMWInst::Add;
  case AtomicKind::And:
    return AtomicRMWInst::And;
  case AtomicKind::Or:
  case AtomicKind::Load:
    return AtomicRMWInst::Or;
  case AtomicKind::Xor:
    return AtomicRMWInst::Xor;
  case AtomicKind::SMin:
    return AtomicRMWInst::Min;
  case AtomicKind::SMax:
    return AtomicRMWInst::Max;
  case AtomicKind::UMin:
    return AtomicRMWInst::UMin;
  case AtomicKind::UMax:
    return AtomicRMWInst::UMax;
  default:
    return AtomicRMWInst::Xchg;
  }
}

/// Finds or starts a function. If it is new, \p Fill builds its body.
template <typename Fn>
static Value *callHelper(ShaderBuilder &B, const Twine &Name, Type *Result,
                         ArrayRef<Value *> Arguments, Fn Fill) {

  const std::string FullName = ("shader." + Name).str();
  Function *F = B.getModule().getFunction(FullName);
  if (!F || !F->hasInternalLinkage()) {
    const auto Types = to_vector<6>(
        map_range(Arguments, [](const Value *V) { return V->getType(); }));
    F = Function::Create(FunctionType::get(Result, Types, /*isVarArg=*/false),
                         GlobalValue::InternalLinkage, FullName, B.getModule());
    F->setCallingConv(CallingConv::SPIR_FUNC);
    const IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
    Fill(*F);
  }
  CallInst *Call = B.CreateCall(F, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

static std::string getTypeName(const Type *T) {
  return (T->isIntegerTy() ? "i" : "f") + utostr(T->getScalarSizeInBits());
}

/// Builds a compare-exchange loop, since atomic arithmetic on floats needs an
/// extension.
static Value *createFloatAtomic(ShaderBuilder &B, Value *Pointer,
                                AtomicKind Kind, Value *V) {
  Type *T = V->getType();
  const auto Fill = [&](Function &F) {
    Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
    BasicBlock *Entry = B.GetInsertBlock();
    BasicBlock *Loop = B.createBlock(), *Done = B.createBlock();
    B.CreateBr(Loop);
    B.SetInsertPoint(Loop);
    PHINode *Guess = B.CreatePHI(Bits, 2);
    Value *Old = B.CreateBitCast(Guess, T);
    Value *New =
        Kind == AtomicKind::FAdd
            ? B.CreateFAdd(Old, F.getArg(1))
            : callLibrary(B, Kind == AtomicKind::FMin ? "fmin" : "fmax", T,
                          {Old, F.getArg(1)});
    Value *Seen = createAtomic(B, F.getArg(0), AtomicKind::CompareExchange,
                               B.CreateBitCast(New, Bits), Guess);
    Guess->addIncoming(Constant::getNullValue(Bits), Entry);
    Guess->addIncoming(Seen, Loop);
    B.CreateCondBr(B.CreateICmpEQ(Seen, Guess), Done, Loop);
    B.SetInsertPoint(Done);
    B.CreateRet(Old);
  };
  return callHelper(B,
                    getEnumName(Kind) + "." + getTypeName(T) + ".p" +
                        Twine(Pointer->getType()->getPointerAddressSpace()),
                    T, {Pointer, V}, Fill);
}

Value *opencl::createAtomic(ShaderBuilder &B, Value *Pointer, AtomicKind Kind,
                            Value *V, Value *Expected) {
  if (Kind >= AtomicKind::FAdd)
    return createFloatAtomic(B, Pointer, Kind, V);
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  Type *T = V->getType();
  Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
  if (Kind == AtomicKind::CompareExchange)
    return B.CreateExtractValue(
        B.CreateAtomicCmpXchg(Pointer, Expected, V, {}, Relaxed, Relaxed), 0);
  V = Kind == AtomicKind::Load ? Constant::getNullValue(Bits)
                               : B.CreateBitCast(V, Bits);
  return B.CreateBitCast(
      B.CreateAtomicRMW(getOperation(Kind), Pointer, V, {}, Relaxed), T);
}

namespace {

class BufferAccess {
public:
  BufferAccess(ShaderBuilder &B, const Interface &IF, ShaderOp &Op);

  Value *size() { return B.CreateAnd(Size, ~uint32_t(sizeof(uint32_t) - 1)); }
  Value *load(Type *T, unsigned Offset);
  void store(Value *V, unsigned Offset);
  Value *atomic(const BufferAtomicOp &Op);

private:
  /// Runs \p Access on the pointer and the helper's operands, if a \p T at
  /// \p Offset from the start lies in the buffer.
  template <typename Fn>
  Value *guard(const Twine &Name, Type *T, Type *Result, unsigned Offset,
               ArrayRef<Value *> Operands, Fn Access);

  ShaderBuilder &B;
  Value *Base = nullptr;
  Value *Size = nullptr;
  /// The byte where the access starts.
  Value *Start = nullptr;
};

} // namespace

BufferAccess::BufferAccess(ShaderBuilder &B, const Interface &IF, ShaderOp &Op)
    : B(B) {
  const auto &Handle = *cast<HandleOp>(Op.getArgOperand(0));
  const Resource &R = IF.Resources[Handle.getResource()];
  // An index past the array's end gives a buffer of no bytes.
  Function &Kernel = *Op.getFunction();
  Base = Kernel.getArg(R.Binding);
  Size = B.getIndex(0);
  for (unsigned I = 0; I != R.Count; ++I) {
    const unsigned First = R.Binding + I * ArgumentsPerBuffer;
    Value *IsIt = B.CreateICmpEQ(Handle.getIndex(), B.getIndex(I));
    Base = B.CreateSelect(IsIt, Kernel.getArg(First), Base);
    Size = B.CreateSelect(IsIt, Kernel.getArg(First + 1), Size);
  }
  if (isa<BufferSizeOp>(Op))
    return;
  // Stores and atomic accesses start with the same operands.
  Start = B.CreateMul(Op.getArgOperand(BufferLoadOp::IndexArg),
                      Op.getArgOperand(BufferLoadOp::StrideArg));
  Start = B.CreateAdd(Start, Op.getArgOperand(BufferLoadOp::OffsetArg));
}

template <typename Fn>
Value *BufferAccess::guard(const Twine &Name, Type *T, Type *Result,
                           unsigned Offset, ArrayRef<Value *> Operands,
                           Fn Access) {
  enum { BaseArg, SizeArg, ByteArg, FirstOperandArg };
  SmallVector<Value *, 5> Arguments = {Base, Size,
                                       B.CreateAdd(Start, B.getIndex(Offset))};
  append_range(Arguments, Operands);
  const auto Return = [&](Value *V) {
    Result->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(V);
  };
  const auto Fill = [&](Function &F) {
    BasicBlock *Inside = B.createBlock(), *Outside = B.createBlock();
    Value *Byte = B.CreateZExt(F.getArg(ByteArg), B.getInt64Ty());
    Value *End = B.CreateAdd(Byte, B.getInt64(T->getScalarSizeInBits() / 8));
    Value *Limit = B.CreateZExt(F.getArg(SizeArg), B.getInt64Ty());
    B.CreateCondBr(B.CreateICmpULE(End, Limit), Inside, Outside);
    B.SetInsertPoint(Inside);
    Return(Access(B.CreatePtrAdd(F.getArg(BaseArg), Byte),
                  F.arg_begin() + FirstOperandArg));
    B.SetInsertPoint(Outside);
    Return(Constant::getNullValue(T));
  };
  return callHelper(B, Name + "." + getTypeName(T), Result, Arguments, Fill);
}

Value *BufferAccess::load(Type *T, unsigned Offset) {
  if (T->isArrayTy()) {
    Value *Matrix = PoisonValue::get(T);
    for (unsigned I = 0; I != T->getArrayNumElements(); ++I)
      Matrix = B.CreateInsertValue(
          Matrix, load(T->getArrayElementType(), Offset + I * RowSize), I);
    return Matrix;
  }
  // Buffers are often read as one type and written as another.
  Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != getWidth(T); ++I)
    Components.push_back(guard("load", Bits, Bits,
                               Offset + I * T->getScalarSizeInBits() / 8, {},
                               [&](Value *Pointer, Argument *) {
                                 return B.CreateLoad(Bits, Pointer);
                               }));
  return B.CreateBitCast(B.createVector(Components), T);
}

void BufferAccess::store(Value *V, unsigned Offset) {
  Type *T = V->getType();
  if (T->isArrayTy()) {
    for (unsigned I = 0; I != T->getArrayNumElements(); ++I)
      store(B.CreateExtractValue(V, I), Offset + I * RowSize);
    return;
  }
  Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
  for (unsigned I = 0; I != getWidth(T); ++I)
    guard("store", Bits, B.getVoidTy(),
          Offset + I * T->getScalarSizeInBits() / 8,
          B.CreateBitCast(B.createComponent(V, I), Bits),
          [&](Value *Pointer, Argument *Stored) {
            return B.CreateStore(Stored, Pointer);
          });
}

Value *BufferAccess::atomic(const BufferAtomicOp &Op) {
  SmallVector<Value *, 2> Operands = {Op.getValue()};
  if (Op.getExpected())
    Operands.push_back(Op.getExpected());
  return guard("atomic." + getEnumName(Op.getKind()), Op.getType(),
               Op.getType(), 0, Operands, [&](Value *Pointer, Argument *V) {
                 return createAtomic(B, Pointer, Op.getKind(), V,
                                     Op.getExpected() ? V + 1 : nullptr);
               });
}

Value *opencl::lowerBufferAccess(ShaderBuilder &B, const Interface &IF,
                                 ShaderOp &Access) {
  BufferAccess Buffer(B, IF, Access);
  switch (Access.getCode()) {
  case OpCode::BufferLoad:
    return Buffer.load(Access.getType(), 0);
  case OpCode::BufferStore:
    Buffer.store(cast<BufferStoreOp>(Access).getValue(), 0);
    return nullptr;
  case OpCode::BufferAtomic:
    return Buffer.atomic(cast<BufferAtomicOp>(Access));
  default:
    return Buffer.size();
  }
}
