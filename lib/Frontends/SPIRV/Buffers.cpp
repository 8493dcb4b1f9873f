//===- Buffers.cpp - Buffers and device addresses -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the accesses to explicitly laid out memory to byte addresses, and
/// describes each block in the interface.
///
//===----------------------------------------------------------------------===//

#include "Descriptors.h"
#include "Validation.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::StorageClass;

static unsigned getScalarSize(const TypeInfo &T) {
  return getBitWidth(T.Scalar) / 8;
}

namespace {

/// Describes types in Interface::Types.
class LayoutBuilder {
public:
  explicit LayoutBuilder(Context &C) : C(C) {}

  /// \p Member is the innermost member around \p T, if there is one.
  unsigned describe(const TypeInfo &T, const Decorations *Member);
  /// Gives the last member of a block the \p Length.
  void resizeTail(unsigned &Block, unsigned Length);
  uint64_t getSize(unsigned Index) const;

private:
  void addMembers(const TypeInfo &T, DataType &Struct);
  unsigned add(DataType T) {
    C.IF.Types.push_back(std::move(T));
    return C.IF.Types.size() - 1;
  }

  Context &C;
};

class BufferVariable : public BoundVariable {
public:
  using BoundVariable::BoundVariable;

  Value *loadLeaf(const AccessPath &P) override;
  void storeLeaf(const AccessPath &P, Value *V) override;
  Value *atomic(const AccessPath &P, const AtomicAccess &Access) override;

private:
  void step(AccessPath &P, Value *Index) override;
  SmallVector<Value *, 8> locate(const AccessPath &P);
  Value *read(const AccessPath &P, Type *T);
  void write(const AccessPath &P, Value *V);
  Value *loadMatrix(AccessPath P);
  void storeMatrix(AccessPath P, Value *V);
};

/// All memory that device addresses reach. `Outer` is the address.
class DeviceMemory final : public BufferVariable {
public:
  using BufferVariable::BufferVariable;

  Value *handle(const AccessPath &P) override;
  Value *address(const AccessPath &P) override;
  Resource *resource() override { return nullptr; }
  void makeCoherent() override { C.IF.Modes.CoherentAddresses = true; }
};

} // namespace

void LayoutBuilder::addMembers(const TypeInfo &T, DataType &Struct) {
  for (const MemberInfo &Member : T.Members) {
    // DXC declares empty structs, which take no room.
    if (Member.Type->NumFields == 0)
      continue;
    if (Member.Decor->Offset > INT32_MAX)
      return C.fail("a member of the struct %{0} is in a buffer, and needs an "
                    "Offset decoration",
                    T.Declaration->Result);
    Struct.Members.push_back({decodeString(Member.Decor->MemberName),
                              Member.Decor->Offset,
                              describe(*Member.Type, Member.Decor)});
  }
  sort(Struct.Members, [](const DataMember &A, const DataMember &B) {
    return std::tie(A.Offset, A.Type, A.Name) <
           std::tie(B.Offset, B.Type, B.Name);
  });
}

unsigned LayoutBuilder::describe(const TypeInfo &T, const Decorations *Member) {
  const bool HasMatrix = T.withoutArrays().Kind == TypeKind::Matrix;
  const std::pair Key(
      &T, HasMatrix ? Make_64(Member->MatrixStride, Member->RowMajor) : 0);
  if (const auto Known = C.Layouts.find(Key); Known != C.Layouts.end())
    return Known->second;

  DataType Data;
  if (T.Kind == TypeKind::Struct) {
    Data.Kind = DataKind::Struct;
    Data.Name = C.name(T.Declaration->Result);
    addMembers(T, Data);
  } else if (T.Kind == TypeKind::Array) {
    Data.Kind = DataKind::Array;
    Data.Element = describe(*T.Element, Member);
    Data.Length = T.Length;
    Data.Stride = T.Stride;
  } else {
    Data.Scalar = T.Scalar;
    Data.Components = T.getComponents();
    if (HasMatrix) {
      Data.Columns = T.Length;
      Data.RowMajor = Member->RowMajor;
      Data.Stride = Member->MatrixStride;
    }
  }
  if (Data.Stride == 0 && (HasMatrix || T.Kind == TypeKind::Array))
    C.fail("%{0} is in a buffer, and needs an ArrayStride or MatrixStride "
           "decoration",
           T.Declaration->Result);
  const unsigned Index = add(std::move(Data));
  return C.Layouts[Key] = Index;
}

void LayoutBuilder::resizeTail(unsigned &Block, unsigned Length) {
  DataType Struct = C.IF.Types[Block];
  DataType Array = C.IF.Types[Struct.Members.back().Type];
  Array.Length = Length;
  Struct.Members.back().Type = add(std::move(Array));
  Block = add(std::move(Struct));
}

uint64_t LayoutBuilder::getSize(unsigned Index) const {
  const DataType &T = C.IF.Types[Index];
  if (T.Kind == DataKind::Array)
    return uint64_t(T.Stride) * T.Length;
  if (T.Kind == DataKind::Struct)
    return T.Members.empty()
               ? 0
               : T.Members.back().Offset + getSize(T.Members.back().Type);
  if (T.Columns > 1)
    return uint64_t(T.Stride) * (T.RowMajor ? T.Components : T.Columns);
  return T.Components * getBitWidth(T.Scalar) / 8;
}

/// Gives \p R the layout and the size of \p Block.
static void describeBlock(Context &C, const TypeInfo &Block, Resource &R) {
  LayoutBuilder Layout(C);
  R.Layout = Layout.describe(Block, nullptr);
  R.ExactLayout = true;
  if (C.failed() || Block.NumFields == 0)
    return;

  // Only an array at the end has room to grow when it is specialized.
  const MemberInfo &Last = Block.Members.back();
  const bool Grows =
      Last.Type->SpecLength && Last.Type->NumFields &&
      C.IF.Types[R.Layout].Members.back().Offset == Last.Decor->Offset &&
      C.IF.Types[C.IF.Types[R.Layout].Members.back().Type].Kind ==
          DataKind::Array;
  if (Grows && R.Descriptor == Descriptor::StorageBuffer)
    Layout.resizeTail(R.Layout, 0);
  else if (Grows && R.Descriptor == Descriptor::UniformBuffer &&
           Last.Decor->Offset < MaxUniformBufferSize)
    Layout.resizeTail(R.Layout,
                      std::max(Last.Type->Length,
                               (MaxUniformBufferSize - Last.Decor->Offset) /
                                   Last.Type->Stride));
  else if (Grows && !C.keeps())
    C.fail(unsupported(
        "an array of a specialized length is not supported in this block"));

  if (C.keeps() && !Block.HasUnknownSize && !validateLayout(C, R.Layout))
    C.fail("the members of the block overlap, or are not aligned");
  const uint64_t Size = Layout.getSize(R.Layout);
  if (Size > INT32_MAX)
    C.fail(pastLimit("the block is past the limit of 2 GiB"));
  const bool IsOpenEnded =
      Last.Type->Kind == TypeKind::Array && !Last.Type->isFixedArray();
  R.Size = IsOpenEnded ? 0 : Size;
}

void BufferVariable::step(AccessPath &P, Value *Index) {
  const TypeInfo &T = *P.Type;
  switch (T.Kind) {
  case TypeKind::Struct:
    P.Member = T.Members[cast<ConstantInt>(Index)->getZExtValue()].Decor;
    if (uint64_t(P.Offset) + P.Member->Offset > INT32_MAX)
      C.fail(
          pastLimit("a member has no Offset, or one past the limit of 2 GiB"));
    P.Offset += P.Member->Offset;
    P.IsVolatile |= P.Member->Volatile;
    if (P.Member->Coherent || P.Member->Volatile)
      makeCoherent();
    return;
  case TypeKind::Array:
    return advance(P, Index, T.Stride);
  case TypeKind::Matrix:
    if (!P.Member || !P.Member->RowMajor)
      return advance(P, Index, P.Member ? P.Member->MatrixStride : 0);
    P.ComponentStride = P.Member->MatrixStride;
    return advance(P, Index, getScalarSize(T));
  default:
    return advance(P, Index,
                   P.ComponentStride ? P.ComponentStride : getScalarSize(T));
  }
}

/// The operands that every access starts with.
SmallVector<Value *, 8> BufferVariable::locate(const AccessPath &P) {
  return {handle(P), orZero(P.Index), C.B.getIndex(P.Stride),
          C.B.getIndex(P.Offset)};
}

Value *BufferVariable::read(const AccessPath &P, Type *T) {
  // The IR has no volatile access, but reuses no load across a barrier.
  if (P.IsVolatile)
    C.B.createBarrier(Scope::None, Scope::Device, BufferMemory);
  return C.createOp(OpCode::BufferLoad, T, locate(P));
}

void BufferVariable::write(const AccessPath &P, Value *V) {
  SmallVector<Value *, 8> Operands = locate(P);
  Operands.push_back(V);
  C.createOp(OpCode::BufferStore, C.B.getVoidTy(), Operands);
}

static bool isAccessedWhole(const AccessPath &P) {
  return P.Member->MatrixStride == RowSize && P.Type->Scalar == ScalarType::F32;
}

Value *BufferVariable::loadMatrix(AccessPath P) {
  ArrayType *T = P.Member->RowMajor ? getTransposedType(P.Type->IR)
                                    : cast<ArrayType>(P.Type->IR);
  Value *Stored;
  if (isAccessedWhole(P)) {
    Stored = read(P, T);
  } else {
    SmallVector<Value *, 4> Vectors;
    for (unsigned I = 0; I != T->getNumElements(); ++I) {
      Vectors.push_back(read(P, T->getElementType()));
      advance(P, C.B.getIndex(1), P.Member->MatrixStride);
    }
    Stored = createMatrix(C, Vectors);
  }
  return P.Member->RowMajor ? createTranspose(C, Stored) : Stored;
}

void BufferVariable::storeMatrix(AccessPath P, Value *V) {
  if (P.Member->RowMajor)
    V = createTranspose(C, V);
  if (isAccessedWhole(P))
    return write(P, V);
  for (unsigned I = 0; I != V->getType()->getArrayNumElements(); ++I) {
    write(P, C.B.CreateExtractValue(V, I));
    advance(P, C.B.getIndex(1), P.Member->MatrixStride);
  }
}

Value *BufferVariable::loadLeaf(const AccessPath &P) {
  if (P.Type->Kind == TypeKind::Matrix)
    return P.Member ? loadMatrix(P) : loadColumns(P);
  if (P.Type->Kind != TypeKind::Vector || !P.ComponentStride)
    return read(P, P.Type->IR);
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != P.Type->Length; ++I)
    Components.push_back(read(enter(P, C.B.getIndex(I)), P.Type->Element->IR));
  return C.B.createVector(Components);
}

void BufferVariable::storeLeaf(const AccessPath &P, Value *V) {
  if (P.Type->Kind == TypeKind::Matrix)
    return P.Member ? storeMatrix(P, V) : storeColumns(P, V);
  if (P.Type->Kind != TypeKind::Vector || !P.ComponentStride)
    return write(P, V);
  for (unsigned I = 0; I != P.Type->Length; ++I) {
    const AccessPath Component = enter(P, C.B.getIndex(I));
    write(Component, C.B.createComponent(V, I));
  }
}

Value *BufferVariable::atomic(const AccessPath &P, const AtomicAccess &Access) {
  const Resource *R = resource();
  if (R && !R->Writable && Access.Kind == AtomicKind::Load)
    return read(P, P.Type->IR);
  SmallVector<Value *, 8> Operands = locate(P);
  Operands.append({C.immediate(Access.Kind), Access.Value, Access.Expected});
  return C.createOp(OpCode::BufferAtomic, P.Type->IR, Operands);
}

Value *DeviceMemory::handle(const AccessPath &P) {
  // The access guarantees the alignment of the final address. The base address
  // is then aligned to whatever divides that, the stride and the offset.
  const uint32_t Promised = std::max(P.Alignment, getScalarSize(*P.Type));
  const uint32_t Alignment = MinAlign(Promised, P.Stride | P.Offset);
  return C.createOp(OpCode::BufferAt, C.B.getType(HandleKind::RWBuffer),
                    {P.Outer, C.B.getIndex(Alignment)});
}

Value *DeviceMemory::address(const AccessPath &P) {
  Value *Offset = C.B.getInt64(P.Offset);
  if (P.Index) {
    Value *Index = C.B.CreateSExt(P.Index, C.B.getInt64Ty());
    Offset =
        C.B.CreateAdd(C.B.CreateMul(Index, C.B.getInt64(P.Stride)), Offset);
  }
  return C.B.CreateAdd(P.Outer, Offset);
}

AccessPath spirv::pathAtAddress(Context &C, Value *Address, const TypeInfo &T) {
  if (!C.DeviceMemory)
    C.DeviceMemory = &C.create<DeviceMemory>();
  AccessPath P = {C.DeviceMemory, &T, Address};
  P.IsVolatile = C.HasVolatileAddresses;
  if (C.HasCoherentAddresses || C.HasVolatileAddresses)
    C.DeviceMemory->makeCoherent();
  return P;
}

static Descriptor getDescriptor(StorageClass Class, const Decorations &Block) {
  switch (Class) {
  case StorageClass::PushConstant:
    return Descriptor::PushConstants;
  case StorageClass::ShaderRecordBufferKHR:
    return Descriptor::ShaderRecord;
  case StorageClass::Uniform:
    return Block.BufferBlock ? Descriptor::StorageBuffer
                             : Descriptor::UniformBuffer;
  default:
    return Descriptor::StorageBuffer;
  }
}

AccessPath spirv::declareBuffer(Context &C, const ParsedInstruction &Var,
                                const TypeInfo &T) {
  const TypeInfo &Block = T.withoutArrays();
  if (Block.Kind != TypeKind::Struct || Block.IsOpaque ||
      !C.spend(Block.Length)) {
    C.fail("a buffer must be a struct of plain data");
    return {nullptr, &T};
  }
  Resource R;
  R.Descriptor = getDescriptor(getStorageClass(Var),
                               C.decorations(Block.Declaration->Result));
  describeBlock(C, Block, R);

  const Decorations &Decor = C.decorations(Var.Result);
  bool IsWritten = false;
  for (const MemberInfo &Member : Block.Members) {
    IsWritten |= !Decor.NonWritable && !Member.Decor->NonWritable;
    R.Coherent |= Member.Decor->Coherent || Member.Decor->Volatile;
  }
  // The IR's read-only buffers do not change at all while the shader runs.
  R.Writable = R.Descriptor == Descriptor::StorageBuffer &&
               (IsWritten || R.Coherent || Decor.Coherent || Decor.Volatile ||
                Decor.Aliased || C.definition(Var).SeesOthers);
  return C.create<BufferVariable>().bind(Var, T, std::move(R));
}
