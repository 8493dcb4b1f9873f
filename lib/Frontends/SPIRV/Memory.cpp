//===- Memory.cpp - Pointers, atomics and barriers ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the instructions that make pointers, access memory through them, or
/// order those accesses.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

static void lowerAccessChain(Context &C, AccessPath P, unsigned First) {
  for (unsigned N = First; N != C.words().size() && C.spend(); ++N) {
    P.IsNonUniform |= C.definition(C.word(N)).IsNonUniform;
    P = P.Root->enter(P, C.index(N));
  }
  C.define(P);
}

static void lowerPointerChain(Context &C) {
  const Object Base = C.object(C.word(0));
  const TypeInfo &T = *Base.Type;
  if (T.Kind != TypeKind::Pointer || !T.IR || !T.Element)
    return C.fail("OpPtrAccessChain is supported only on a "
                  "PhysicalStorageBuffer pointer");
  Value *Element = C.value(1, TypeClass::Int);
  if (Element->getType()->isVectorTy())
    return C.fail("%{0} must be a scalar", C.word(1));
  Element = C.B.CreateSExt(Element, C.B.getInt64Ty());
  Value *Offset = C.B.CreateMul(Element, C.B.getInt64(T.Stride));
  Value *Address = C.B.CreateAdd(Base.Leaves[0], Offset);
  lowerAccessChain(C, pathAtAddress(C, Address, *T.Element), 2);
}

/// The pointer operand \p N, with the memory operands that start at \p Mask.
static AccessPath getAccessed(Context &C, unsigned N, unsigned Mask) {
  using Access = spv::MemoryAccessMask;
  AccessPath P = C.path(N);
  if (Mask >= C.words().size())
    return P;
  const uint32_t Bits = C.word(Mask);
  if (hasBits(Bits, Access::Aligned))
    P.Alignment = C.word(Mask + 1);
  P.IsVolatile |= hasBits(Bits, Access::Volatile);
  if (hasBits(Bits, SharedAccess))
    P.Root->makeCoherent();
  return P;
}

static bool isPlainData(Context &C, const AccessPath &P) {
  if (!P.Type->isData())
    C.fail(unsupported(
        "a copy of a descriptor, a pointer or an array without a fixed "
        "length is not supported"));
  C.checkBudget(P.Type->NumLeaves);
  return !C.failed();
}

static void lowerLoad(Context &C) {
  const AccessPath P = getAccessed(C, 0, 1);
  if (P.Type->IsOpaque)
    return C.define(P);
  if (P.Type->IR)
    return C.define(P.Root->loadLeaf(P));
  SmallVector<Value *> Leaves;
  if (isPlainData(C, P))
    P.Root->load(P, Leaves);
  C.defineLeaves(Leaves);
}

static void lowerStore(Context &C) {
  const AccessPath P = getAccessed(C, 0, 2);
  ArrayRef<Value *> Leaves = C.leaves(C.word(1), *P.Type);
  if (!C.definition(C.word(0)).SharesTable)
    P.Root->store(P, Leaves);
}

unsigned spirv::findSourceMask(ArrayRef<uint32_t> Words) {
  using Access = spv::MemoryAccessMask;
  constexpr unsigned First = 2;
  if (Words.size() <= First)
    return First;
  const uint32_t WithOperand =
      Words[First] & uint32_t(Access::Aligned | Access::MakePointerAvailable |
                              Access::MakePointerVisible);
  const unsigned Second = First + 1 + llvm::popcount(WithOperand);
  return Second < Words.size() ? Second : First;
}

static void lowerCopy(Context &C) {
  const AccessPath To = getAccessed(C, 0, 2);
  AccessPath From = getAccessed(C, 1, findSourceMask(C.words()));
  // The source may have another alignment, so assume only that of its scalars.
  From.Alignment = 0;
  if (!To.Type->matches(*From.Type))
    return C.fail("the source and the target must point to the same type");
  SmallVector<Value *> Loaded;
  if (isPlainData(C, From))
    From.Root->load(From, Loaded);
  ArrayRef<Value *> Leaves = Loaded;
  To.Root->store(To, Leaves);
}

static void lowerArrayLength(Context &C) {
  const AccessPath &Block = C.path(0);
  const AccessPath P = Block.Root->enter(Block, C.B.getIndex(C.word(1)));
  const Resource *R = P.Root->resource();
  if (!R || R->Descriptor != Descriptor::StorageBuffer ||
      P.Type->Kind != TypeKind::Array || !P.Type->Stride)
    return C.fail("the member is not an array in a storage buffer");
  Value *Size =
      C.createOp(OpCode::BufferSize, C.B.getInt32Ty(), {P.Root->handle(P)});
  Size = C.B.CreateSub(Size, C.B.getIndex(P.Offset));
  Value *Length = C.B.CreateUDiv(Size, C.B.getIndex(P.Type->Stride));
  C.define(C.B.CreateZExt(Length, C.resultLeaf() == C.B.getInt64Ty()
                                      ? C.B.getInt64Ty()
                                      : C.B.getInt32Ty()));
}

static Scope getScope(Context &C, unsigned N) {
  switch (spv::Scope(C.constant(N))) {
  case spv::Scope::Invocation:
    return Scope::None;
  case spv::Scope::Subgroup:
    return Scope::Subgroup;
  case spv::Scope::Workgroup:
    return Scope::Workgroup;
  default:
    return Scope::Device;
  }
}

using Semantics = spv::MemorySemanticsMask;

static void createBarrier(Context &C, Scope Execution, Scope Memory,
                          uint32_t Bits) {
  unsigned Classes = 0;
  if (hasBits(Bits, Semantics::UniformMemory))
    Classes |= BufferMemory;
  if (hasBits(Bits, Semantics::WorkgroupMemory))
    Classes |= WorkgroupMemory;
  if (hasBits(Bits, Semantics::ImageMemory))
    Classes |= ImageMemory;
  if (Classes == 0 || Memory == Scope::None) {
    Classes = 0;
    Memory = Scope::None;
  }
  if (Execution != Scope::None || Classes)
    C.createOp(
        OpCode::Barrier, C.B.getVoidTy(),
        {C.immediate(Execution), C.immediate(Memory), C.B.getIndex(Classes)});
}

bool spirv::isRelaxedAtomic(Context &C, const ParsedInstruction &I) {
  const ParsedInstruction &Bits = C.instruction(I.operands()[2]);
  return Bits.opcode() == Op::OpConstantNull ||
         (Bits.opcode() == Op::OpConstant && Bits.operands()[0] == 0);
}

std::optional<AtomicKind> spirv::findAtomicKind(Op Opcode) {
  static constexpr std::pair<Op, AtomicKind> Kinds[] = {
      {Op::OpAtomicLoad, AtomicKind::Load},
      {Op::OpAtomicStore, AtomicKind::Store},
      {Op::OpAtomicExchange, AtomicKind::Exchange},
      {Op::OpAtomicCompareExchange, AtomicKind::CompareExchange},
      {Op::OpAtomicIIncrement, AtomicKind::Add},
      {Op::OpAtomicIDecrement, AtomicKind::Add},
      {Op::OpAtomicIAdd, AtomicKind::Add},
      {Op::OpAtomicISub, AtomicKind::Add},
      {Op::OpAtomicSMin, AtomicKind::SMin},
      {Op::OpAtomicUMin, AtomicKind::UMin},
      {Op::OpAtomicSMax, AtomicKind::SMax},
      {Op::OpAtomicUMax, AtomicKind::UMax},
      {Op::OpAtomicAnd, AtomicKind::And},
      {Op::OpAtomicOr, AtomicKind::Or},
      {Op::OpAtomicXor, AtomicKind::Xor},
      {Op::OpAtomicFAddEXT, AtomicKind::FAdd},
      {Op::OpAtomicFMinEXT, AtomicKind::FMin},
      {Op::OpAtomicFMaxEXT, AtomicKind::FMax},
  };
  return lookUp(Kinds, Opcode);
}

static AtomicAccess getAtomicAccess(Context &C, AtomicKind Kind, Type *T) {
  // The pointer, the scope and the semantics come first.
  constexpr unsigned First = 3;
  const Op Opcode = C.opcode();
  if (Kind == AtomicKind::Load ||
      (Kind == AtomicKind::Add && !T->isIntegerTy()))
    return {Kind, Constant::getNullValue(T), nullptr};
  if (Opcode == Op::OpAtomicIIncrement || Opcode == Op::OpAtomicIDecrement)
    return {
        Kind,
        ConstantInt::getSigned(T, Opcode == Op::OpAtomicIIncrement ? 1 : -1),
        nullptr};
  if (Kind == AtomicKind::CompareExchange)
    return {Kind, C.value(First + 1, T), C.value(First + 2, T)};
  Value *V = C.value(First, T);
  return {Kind, Opcode == Op::OpAtomicISub ? C.B.CreateNeg(V) : V, nullptr};
}

/// The IR's atomics are relaxed, so an ordered one gets barriers around it.
static void lowerAtomic(Context &C, AtomicKind Kind) {
  const AccessPath &P = C.path(0);
  if (P.Type->Kind != TypeKind::Scalar)
    return C.fail("an atomic operation needs a pointer to a scalar");
  const Scope Memory = getScope(C, 1);
  const uint32_t Bits = C.constant(2);
  const AtomicAccess Access = getAtomicAccess(C, Kind, P.Type->IR);
  const bool IsBoth = hasBits(Bits, Semantics::AcquireRelease) ||
                      hasBits(Bits, Semantics::SequentiallyConsistent);
  if (IsBoth || hasBits(Bits, Semantics::Release))
    createBarrier(C, Scope::None, Memory, Bits);
  Value *Old = P.Root->atomic(P, Access);
  if (IsBoth || hasBits(Bits, Semantics::Acquire))
    createBarrier(C, Scope::None, Memory, Bits);
  if (Kind != AtomicKind::Store)
    C.define(Old);
}

bool spirv::lowerMemory(Context &C) {
  switch (C.opcode()) {
  case Op::OpAccessChain:
  case Op::OpInBoundsAccessChain:
    lowerAccessChain(C, C.path(0), 1);
    return true;
  case Op::OpPtrAccessChain:
  case Op::OpInBoundsPtrAccessChain:
    lowerPointerChain(C);
    return true;
  case Op::OpLoad:
    lowerLoad(C);
    return true;
  case Op::OpStore:
    lowerStore(C);
    return true;
  case Op::OpCopyMemory:
    lowerCopy(C);
    return true;
  case Op::OpArrayLength:
    lowerArrayLength(C);
    return true;
  default:
    return false;
  }
}

bool spirv::lowerSynchronization(Context &C) {
  if (const std::optional<AtomicKind> Kind = findAtomicKind(C.opcode())) {
    lowerAtomic(C, *Kind);
    return true;
  }
  const bool Waits = C.opcode() == Op::OpControlBarrier;
  if (!Waits && C.opcode() != Op::OpMemoryBarrier)
    return false;
  const Scope Execution = Waits ? getScope(C, 0) : Scope::None;
  const Scope Memory = getScope(C, Waits);
  createBarrier(C, Execution, Memory, C.constant(Waits + 1));
  C.SawWaveOp |= Execution == Scope::Subgroup;
  return true;
}
