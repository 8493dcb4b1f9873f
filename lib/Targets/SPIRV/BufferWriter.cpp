//===- BufferWriter.cpp - Buffers in SPIR-V -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares buffers in SPIR-V, and writes their loads, stores and atomics.
///
//===----------------------------------------------------------------------===//

#include "BufferWriter.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/Analysis/BufferViews.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv::writer;
using spv::Op;
using spv::StorageClass;

static bool keepsMembers(const Resource &R) {
  return R.View.Layout != Unassigned;
}

/// The element type of the array through which the buffer is accessed as a \p
/// T.
static Type *getPreferredScalar(const Resource &R, Type *T) {
  T = T->getScalarType();
  return T->getScalarSizeInBits() == 32
             ? getLLVMType(T->getContext(), R.View.Scalar)
             : T;
}

BufferWriter::BufferWriter(WriterContext &W)
    : W(W), Marker(W), Layouts(W), Buffers(W.IF.Resources.size()) {
  if (none_of(W.IF.Resources, [](const Resource &R) { return R.Stride; }))
    return;
  forEachOp(W.M,
            {OpCode::BufferLoad, OpCode::BufferStore, OpCode::BufferAtomic},
            [&](const ShaderOp &Call, OpCode) {
              const auto &Access = static_cast<const BufferAccessOp &>(Call);
              const auto *Handle = dyn_cast<HandleOp>(Access.getBuffer());
              if (const unsigned Stride =
                      Handle ? W.IF.Resources[Handle->getResource()].Stride : 0)
                Buffers[Handle->getResource()].IsStructured &=
                    foldIndex(Access.getAddress()).Stride % Stride == 0;
            });
}

/// The elements in each inner array of a view, or 0 if it is flat.
static unsigned getInnerLength(const Resource &R, bool IsStructured,
                               unsigned ElementSize) {
  return R.Descriptor == Descriptor::StorageBuffer && IsStructured &&
                 R.Stride > ElementSize && R.Stride % ElementSize == 0
             ? R.Stride / ElementSize
             : 0;
}

Id BufferWriter::getViewBlock(const Resource &R, const Buffer &B,
                              Type *Element) {
  unsigned Size = getAccessSize(Element);
  Id Type = W.getType(Element);
  if (unsigned Inner = getInnerLength(R, B.IsStructured, Size)) {
    Type = W.getArrayType(Type, Inner, Size);
    Size = R.Stride;
  }
  const unsigned Length = divideCeil(R.View.Size, Size);
  return W.getBlockType(W.getArrayType(Type, Length, Size),
                        getBlockDecoration(W, R));
}

const BufferWriter::View &BufferWriter::getView(unsigned Index, Type *Element) {
  Buffer &B = Buffers[Index];
  for (const View &V : B.Views)
    if (V.Element == Element)
      return V;
  const Resource &R = W.IF.Resources[Index];
  if (R.Declaration && !Element)
    return B.Views.emplace_back(View{nullptr, W.Kept->import(R.Declaration),
                                     W.Kept->import(getKeptElementType(W, R))});
  const Id Block =
      Element ? getViewBlock(R, B, Element)
              : Layouts.getBlock(R.View.Layout, getBlockDecoration(W, R));
  return B.Views.emplace_back(
      View{Element, declareResource(W, R, Block), Block});
}

void BufferWriter::finish() {
  Type *Word = Type::getInt32Ty(W.M.getContext());
  for (auto [Index, R] : enumerate(W.IF.Resources)) {
    const Buffer &B = Buffers[Index];
    if (R.Keep && R.isBuffer() && B.Views.empty())
      getView(Index, keepsMembers(R) || R.Declaration ? nullptr
                     : R.Descriptor == Descriptor::UniformBuffer
                         ? withWidth(Word, 4)
                         : Word);
    if (R.Writable && B.Views.size() > 1)
      for (const View &V : B.Views)
        W.decorate(V.Variable, spv::Decoration::Aliased);
  }
}

Id BufferWriter::emitChain(const HandleOp &Handle, const View &V, Id Pointee,
                           Operands Indices) {
  const StorageClass Class =
      getStorageClass(W, W.IF.Resources[Handle.getResource()]);
  OperandList All;
  appendElementIndex(W, Handle, All);
  append_range(All, Indices);
  return Marker.mark(
      W.emitAccessChain(Class, Pointee, W.use(V.Variable, Class), All), Handle);
}

BufferWriter::BufferPointer BufferWriter::locateMember(const HandleOp &Handle,
                                                       BufferAddress Address,
                                                       Type *T) {
  const Resource &R = W.IF.Resources[Handle.getResource()];
  const BufferPath Path =
      findBufferPath(W.IF, R.View.Layout, R.ExactLayout, Address, T)
          .value_or(BufferPath());
  const Id UInt = W.getIntType(32);
  OperandList Indices;
  Id Rest = Id::None;
  unsigned Divisor = 0;
  for (const BufferStep &Step : Path.Steps) {
    if (!Step.Divisor) {
      Indices.push_back(W.getUInt(Step.Constant));
      continue;
    }
    Rest = Divisor ? W.emitOnce(Op::OpUMod, UInt, {Rest, W.getUInt(Divisor)})
                   : W.get(Address.Index);
    Divisor = Step.Divisor;
    Id Index = Rest;
    if (Divisor != 1)
      Index = W.emitOnce(Op::OpUDiv, UInt, {Index, W.getUInt(Divisor)});
    if (Step.Constant)
      Index = W.emitOnce(Op::OpIAdd, UInt, {Index, W.getUInt(Step.Constant)});
    Indices.push_back(Index);
  }
  const Id Scalar = W.getType(Path.Scalar);
  const Id Pointee =
      T->isArrayTy() ? W.getType(T) : W.getVectorType(Scalar, Path.Width);
  const View &V = getView(Handle.getResource(), nullptr);
  return {emitChain(Handle, V, Pointee, Indices), Scalar, Path.Width,
          Path.FirstComponent};
}

BufferWriter::BufferPointer BufferWriter::locateRow(const HandleOp &Handle,
                                                    BufferAddress Address,
                                                    Type *T) {
  Type *Scalar = getPreferredScalar(W.IF.Resources[Handle.getResource()], T);
  const View &V = getView(Handle.getResource(), withWidth(Scalar, 4));
  const Id ScalarId = W.getType(Scalar);
  const Id Zero = W.getUInt(0);
  if (Address.Stride % RowSize) {
    const Id UInt = W.getIntType(32);
    const Id Word =
        W.getScaled(Address.Index, Address.Stride / 4, Address.Offset / 4);
    const Id Row =
        W.emitOnce(Op::OpShiftRightLogical, UInt, {Word, W.getUInt(2)});
    const Id Lane = W.emitOnce(Op::OpBitwiseAnd, UInt, {Word, W.getUInt(3)});
    return {emitChain(Handle, V, ScalarId, {Zero, Row, Lane}), ScalarId};
  }
  const Id Row = W.getScaled(Address.Index, Address.Stride / RowSize,
                             Address.Offset / RowSize);
  const unsigned First = Address.Offset % RowSize / 4;
  if (!T->isVectorTy())
    return {emitChain(Handle, V, ScalarId, {Zero, Row, W.getUInt(First)}),
            ScalarId};
  return {emitChain(Handle, V, W.getType(V.Element), {Zero, Row}), ScalarId, 4,
          First};
}

BufferWriter::BufferPointer BufferWriter::locateElement(const HandleOp &Handle,
                                                        BufferAddress Address,
                                                        Type *Element) {
  const unsigned Index = Handle.getResource(), Size = getAccessSize(Element);
  const Resource &R = W.IF.Resources[Index];
  const bool Nested = getInnerLength(R, Buffers[Index].IsStructured, Size);
  const unsigned Outer = Nested ? R.Stride : Size;
  OperandList Indices = {W.getUInt(0),
                         W.getScaled(Address.Index, Address.Stride / Outer,
                                     Address.Offset / Outer)};
  if (Nested)
    Indices.push_back(W.getUInt(Address.Offset % Outer / Size));
  const View &V = getView(Index, Element);
  return {emitChain(Handle, V, W.getType(Element), Indices),
          W.getType(Element->getScalarType()), getWidth(Element)};
}

BufferWriter::BufferPointer
BufferWriter::locateAddress(const BufferAtOp &Handle, BufferAddress Address,
                            Type *T) {
  constexpr StorageClass Class = StorageClass::PhysicalStorageBuffer;
  W.useDeviceAddresses();
  const unsigned Size = getAccessSize(T);
  const Id Type = W.getType(T);
  const Id Block =
      W.getBlockType(W.getArrayType(Type, 0, Size), spv::Decoration::Block,
                     W.IF.Modes.CoherentAddresses);
  const Id BlockPointer = W.getPointerType(Class, Block);
  const Id Base = W.emitOnce(Op::OpConvertUToPtr, BlockPointer,
                             {W.get(Handle.getAddress())});
  const Id Index =
      W.getScaled(Address.Index, Address.Stride / Size, Address.Offset / Size);
  const unsigned Alignment = std::max<unsigned>(
      MinAlign(Handle.getAlignment(), Size), T->getScalarSizeInBits() / 8);
  return {W.emitAccessChain(Class, Type, Base, {W.getUInt(0), Index}),
          W.getType(T->getScalarType()), getWidth(T), 0, Alignment};
}

std::optional<BufferWriter::BufferPointer>
BufferWriter::locate(const Value *Handle, BufferAddress Address, Type *T,
                     bool Exact) {
  const auto *Bound = dyn_cast<HandleOp>(Handle);
  if (Bound && keepsMembers(W.IF.Resources[Bound->getResource()]))
    return locateMember(*Bound, Address, T);
  if (T->isArrayTy())
    return std::nullopt;

  Address = foldIndex(Address);
  const unsigned Size = getAccessSize(T);
  if (!Bound) {
    const auto *At = dyn_cast<BufferAtOp>(Handle);
    if (!At)
      return BufferPointer{W.refuse(*Handle), W.getType(T->getScalarType()),
                           getWidth(T)};
    return isElementAccess(Address, T)
               ? std::optional(locateAddress(*At, Address, T))
               : std::nullopt;
  }

  const Resource &R = W.IF.Resources[Bound->getResource()];
  if (R.Descriptor != Descriptor::StorageBuffer &&
      T->getScalarSizeInBits() != 32)
    W.fail("an access to " + R.getSlot() + " must have 32-bit components");
  if (R.Descriptor == Descriptor::UniformBuffer) {
    const bool InRow = Address.Stride % RowSize == 0 &&
                       Address.Offset % RowSize + Size <= RowSize;
    if (T->isVectorTy() && !InRow)
      return std::nullopt;
    return locateRow(*Bound, Address, T);
  }
  if (T->isVectorTy() && !isVectorAccess(R, Address, T))
    return std::nullopt;
  Type *Scalar = Exact ? T : getPreferredScalar(R, T);
  return locateElement(*Bound, Address, withWidth(Scalar, getWidth(T)));
}

/// Calls `F(Index, Address, Type)` for each column or component of an access.
template <typename Fn> static void split(BufferAddress Address, Type *T, Fn F) {
  Type *Part = T->isArrayTy() ? T->getArrayElementType() : T->getScalarType();
  const unsigned Step = T->isArrayTy() ? RowSize : getAccessSize(Part);
  for (unsigned I = 0; I * Step != getAccessSize(T);
       ++I, Address.Offset += Step)
    F(I, Address, Part);
}

static void appendAlignment(OperandList &Ops, unsigned Alignment) {
  if (Alignment)
    Ops.append({spv::MemoryAccessMask::Aligned, Literal{Alignment}});
}

Id BufferWriter::load(const Value *Handle, BufferAddress Address, Type *T) {
  const Id Wanted = W.getType(T);
  const std::optional<BufferPointer> P = locate(Handle, Address, T);
  if (!P) {
    OperandList Parts;
    split(Address, T, [&](unsigned, BufferAddress At, Type *Part) {
      Parts.push_back(load(Handle, At, Part));
    });
    return W.emit(Op::OpCompositeConstruct, Wanted, Parts);
  }
  OperandList Ops = {P->Pointer};
  appendAlignment(Ops, P->Alignment);
  if (T->isArrayTy())
    return W.emit(Op::OpLoad, Wanted, Ops);
  // Loads of different parts of one constant row share that row.
  const Id Type = W.getVectorType(P->Scalar, P->Width);
  const Id Whole = isHandle(Handle->getType(), HandleKind::Buffer)
                       ? W.emitOnce(Op::OpLoad, Type, Ops)
                       : W.emit(Op::OpLoad, Type, Ops);
  const Id Part =
      W.emitSlice(Whole, P->Scalar, P->Width, P->First, getWidth(T));
  return W.emitCast(Part, W.getVectorType(P->Scalar, getWidth(T)), Wanted);
}

void BufferWriter::store(const Value *Handle, BufferAddress Address, Type *T,
                         Id Value) {
  const std::optional<BufferPointer> P = locate(Handle, Address, T);
  if (!P || (!T->isArrayTy() && P->Width != getWidth(T)))
    return split(Address, T, [&](unsigned I, BufferAddress At, Type *Part) {
      store(
          Handle, At, Part,
          W.emit(Op::OpCompositeExtract, W.getType(Part), {Value, Literal{I}}));
    });
  if (!T->isArrayTy()) {
    const Id Given = W.getType(T);
    Value = W.emitCast(Value, Given, W.getVectorType(P->Scalar, P->Width));
  }
  OperandList Ops = {P->Pointer, Value};
  appendAlignment(Ops, P->Alignment);
  W.emitVoid(Op::OpStore, Ops);
}

Id BufferWriter::write(const BufferLoadOp &Load) {
  if (Load.getType()->isStructTy())
    return W.fail("only a load from a texel buffer has a residency status; run "
                  "shader-legalize first");
  return load(Load.getBuffer(), Load.getAddress(), Load.getType());
}

void BufferWriter::write(const BufferStoreOp &Store) {
  store(Store.getBuffer(), Store.getAddress(), Store.getValue()->getType(),
        W.get(Store.getValue()));
}

Id BufferWriter::write(const BufferAtomicOp &Atomic) {
  const std::optional<BufferPointer> P =
      locate(Atomic.getBuffer(), Atomic.getAddress(), Atomic.getType(),
             /*Exact=*/true);
  if (!P)
    return W.refuse(Atomic);
  return W.emitAtomic({P->Pointer, P->Scalar, spv::Scope::Device},
                      Atomic.getKind(), Atomic.getValue(),
                      Atomic.getExpected());
}

Id BufferWriter::write(const BufferSizeOp &Size) {
  const auto *Handle = dyn_cast<HandleOp>(Size.getBuffer());
  if (!Handle || W.IF.Resources[Handle->getResource()].Descriptor !=
                     Descriptor::StorageBuffer)
    return W.fail("only a storage buffer has a size");
  const Resource &R = W.IF.Resources[Handle->getResource()];
  const Buffer &B = Buffers[Handle->getResource()];
  const DataMember *Open =
      keepsMembers(R) ? getOpenMember(W.IF, R.View.Layout) : nullptr;
  const View &V =
      getView(Handle->getResource(),
              Open ? nullptr : getPreferredScalar(R, Size.getType()));
  const uint32_t Member =
      Open ? W.IF.Types[R.View.Layout].Members.size() - 1 : 0;
  const unsigned Stride = Open ? W.IF.Types[Open->Type].Stride
                          : getInnerLength(R, B.IsStructured, 4) ? R.Stride
                                                                 : 4;
  const Id UInt = W.getIntType(32);
  const Id Length =
      W.emit(Op::OpArrayLength, UInt,
             {emitChain(*Handle, V, V.Block, {}), Literal{Member}});
  const Id Bytes = W.emit(Op::OpIMul, UInt, {Length, W.getUInt(Stride)});
  return Open && Open->Offset
             ? W.emit(Op::OpIAdd, UInt, {Bytes, W.getUInt(Open->Offset)})
             : Bytes;
}
