//===- Buffers.cpp - Accesses buffers -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the form of each buffer, and turns a byte address into elements of
/// an array.
///
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Resources.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// The bytes in a `vec4`, and between the columns of a matrix.
static constexpr unsigned RowSize = 16;
static constexpr unsigned WordSize = 4;

static bool isAccess(OpCode Code) {
  return Code == OpCode::BufferLoad || Code == OpCode::BufferStore ||
         Code == OpCode::BufferAtomic;
}

const Value *glsl::getAccessed(const CallInst &Access) {
  return Access.getType()->isVoidTy()
             ? Access.getArgOperand(BufferStoreOp::ValueArg)
             : &Access;
}

BufferAddress glsl::getAccessAddress(const CallInst &Access) {
  const auto GetImmediate = [&](unsigned Arg) -> unsigned {
    return cast<ConstantInt>(Access.getArgOperand(Arg))->getZExtValue();
  };
  return {Access.getArgOperand(BufferLoadOp::IndexArg),
          GetImmediate(BufferLoadOp::StrideArg),
          GetImmediate(BufferLoadOp::OffsetArg)};
}

static unsigned getScalarSize(ExprType T) { return getBitWidth(T.Scalar) / 8; }

ExprType glsl::getAccessedType(const CallInst &Access) {
  return getExprType(getAccessed(Access)->getType(), /*Signed=*/false);
}

unsigned BufferTable::getEntryIndex(const Value *Handle) const {
  const auto *Op = dyn_cast<HandleOp>(Handle);
  return Op ? Op->getResource() : Entries.size() - 1;
}

/// A second block is harmless if nothing is written, but OpenGL counts it
/// towards the 14 that a stage is sure to have.
bool BufferTable::mayHaveBothForms(const Resource &R) const {
  constexpr unsigned MaxUniformBlocks = 14;
  return R.Descriptor == Descriptor::UniformBuffer &&
         (C.Env.isVulkan() || 2 * NumUniformBuffers <= MaxUniformBlocks);
}

void BufferTable::noteAccess(const CallInst &Call, OpCode Code) {
  const unsigned Index = getEntryIndex(Call.getArgOperand(0));
  Entry &E = Entries[Index];
  if (!std::exchange(E.Used, true) && &E != &Entries.back())
    E.Rules = chooseRules(C.IF, C.IF.Resources[Index], C.Env);
  E.Written |= Code != OpCode::BufferLoad;
  if (E.Rules && !findMembers(Call, C.IF.Resources[Index]) &&
      !mayHaveBothForms(C.IF.Resources[Index]))
    E.Rules.reset();

  const BufferAddress Address = getAccessAddress(Call);
  const auto *Constant = dyn_cast<ConstantInt>(Address.Index);
  if (!Constant) {
    E.Indexed = true;
    return;
  }
  const ExprType T = getAccessedType(Call);
  const uint32_t Start =
      Constant->getZExtValue() * Address.Stride + Address.Offset;
  E.ConstantEnd =
      std::max(E.ConstantEnd, uint64_t(Start) + (T.Columns - 1) * RowSize +
                                  T.Width * getScalarSize(T));
}

BufferTable::BufferTable(Context &C, ValueTable &Values)
    : C(C), Entries(C.IF.Resources.size() + 1), Structs(C.IF.Types.size()),
      NumUniformBuffers(count_if(C.IF.Resources, [](const Resource &R) {
        return R.Descriptor == Descriptor::UniformBuffer;
      })) {
  for (const ValueInfo &Info : Values)
    if (isAccess(Info.Code))
      noteAccess(*cast<CallInst>(Info.V), Info.Code);
}

/// The most words that an element of \p R's array can have. A vector that ends
/// past the buffer may read as zero altogether, so a size must be known.
static unsigned getWidestElement(const Resource &R) {
  const unsigned Unit = R.Stride ? R.Stride : R.Size;
  if (R.Descriptor == Descriptor::UniformBuffer)
    return RowSize / WordSize;
  return Unit ? std::max<unsigned>(MinAlign(Unit, RowSize) / WordSize, 1) : 1;
}

/// How often 32-bit scalars are taken for F32, U32 and I32.
using TypeUses = std::array<unsigned, 3>;

static void countUse(const Value *V, ValueTable &Values, TypeUses &Uses) {
  const ValueInfo *Info = Values.find(V);
  const auto Used =
      unsigned(getExprType(V->getType(), Info && Info->Signed).Scalar);
  if (Used < Uses.size())
    ++Uses[Used];
}

/// Counts what the bits of \p Loaded, and of its parts, are taken for.
static void countUses(const Value *Loaded, ValueTable &Values, TypeUses &Uses,
                      bool IsPart = false) {
  for (const User *U : Loaded->users()) {
    if (!IsPart && isa<ExtractElementInst, ShuffleVectorInst>(U))
      countUses(U, Values, Uses, /*IsPart=*/true);
    else
      countUse(isa<BitCastInst>(U) ? U : Loaded, Values, Uses);
  }
}

void BufferTable::chooseElements(ValueTable &Values) {
  struct Tally {
    TypeUses Uses = {};
    unsigned WidestAccess = 1;
    /// The bytes to which all strides are aligned.
    unsigned Alignment = RowSize;
    bool HasAtomic = false, StoresInteger = false;
  };
  SmallVector<Tally, 8> Tallies(Entries.size());
  for (const ValueInfo &Info : Values) {
    if (!isAccess(Info.Code))
      continue;
    const auto &Call = *cast<CallInst>(Info.V);
    Tally &T = Tallies[getEntryIndex(Call.getArgOperand(0))];
    if (!getMembers(Call).empty() && Info.Code != OpCode::BufferAtomic)
      continue;
    if (const Value *V = getAccessed(Call); V == &Call) {
      countUses(V, Values, T.Uses);
    } else {
      V = isa<BitCastInst>(V) ? cast<User>(V)->getOperand(0) : V;
      countUse(V, Values, T.Uses);
      T.StoresInteger |= V->getType()->isIntOrIntVectorTy(32);
    }
    T.HasAtomic |= Info.Code == OpCode::BufferAtomic;
    T.WidestAccess =
        std::max<unsigned>(T.WidestAccess, getAccessedType(Call).Width);
    if (const BufferAddress Address = getAccessAddress(Call);
        !isa<Constant>(Address.Index))
      T.Alignment = MinAlign(T.Alignment, Address.Stride);
  }

  for (auto [R, E, T] : zip_first(C.IF.Resources, Entries, Tallies)) {
    if (T.HasAtomic)
      continue;
    unsigned Width = getWidestElement(R);
    if (R.Descriptor != Descriptor::UniformBuffer)
      Width = std::min({Width, std::max(T.Alignment / WordSize, 1U),
                        bit_ceil(T.WidestAccess)});
    // As a float, a small integer is a denormal that a driver may flush.
    if (T.StoresInteger)
      T.Uses[unsigned(ScalarType::F32)] = 0;
    E.Element = {ScalarType(max_element(T.Uses) - T.Uses.begin()), Width};
  }
}

const Expr *BufferTable::getArray(unsigned Entry, ExprType Type,
                                  const Expr *Element) {
  SmallVectorImpl<View> &Views = Entries[Entry].Views;
  const Resource *R =
      Entry < C.IF.Resources.size() ? &C.IF.Resources[Entry] : nullptr;
  const View *Found =
      find_if(Views, [Type](const View &V) { return V.Element == Type; });
  if (Found == Views.end()) {
    SmallString<32> Name(R ? getPreferredName(*R) : "Pointer");
    if (Entries[Entry].Rules || !R || !(Type == Entries[Entry].Element)) {
      raw_svector_ostream OS(Name);
      printType(OS << '_', Type);
    }
    Views.push_back({Type, claimLinkedName(C, Name.str().rtrim("_"))});
    Found = &Views.back();
  }
  if (!R)
    return C.B.member(C.B.call(Found->Name, {}, Element), DataMemberName);
  const Expr *Block = getElement(C, *R, Found->Name, Element);
  return isAnonymous(*R) ? Block : C.B.member(Block, DataMemberName);
}

ExprType BufferTable::getElementType(unsigned Entry,
                                     const Type *Accessed) const {
  const ScalarType Scalar = getExprType(Accessed, /*Signed=*/false).Scalar;
  return getBitWidth(Scalar) == 32 ? Entries[Entry].Element : Scalar;
}

unsigned BufferTable::getLength(unsigned Entry, ExprType Element) const {
  // Every device has this many bytes of push constants, and in a record after
  // the shader group's handle.
  constexpr unsigned LeastPushConstants = 128, LeastRecord = 4096 - 32;
  if (Entry == C.IF.Resources.size())
    return 0;
  const Resource &R = C.IF.Resources[Entry];
  if (R.Descriptor == Descriptor::StorageBuffer)
    return 0;
  uint64_t Size = R.Size;
  if (!Size && Entries[Entry].Indexed)
    Size = R.Descriptor == Descriptor::UniformBuffer  ? MaxUniformBufferSize
           : R.Descriptor == Descriptor::ShaderRecord ? LeastRecord
                                                      : LeastPushConstants;
  Size = std::min<uint64_t>(std::max(Size, Entries[Entry].ConstantEnd),
                            MaxUniformBufferSize);
  return divideCeil(Size, Element.Width * getScalarSize(Element));
}

/// Adds the elements, or parts of them, that hold one column of an access.
void BufferTable::getPlaces(const BufferAccess &Access, ExprType Type,
                            unsigned Column,
                            SmallVectorImpl<const Expr *> &Places) {
  ExprBuilder &B = C.B;
  const unsigned Entry = getEntryIndex(Access.Call.getArgOperand(0));
  const Expr *Array = getArray(Entry, Type, Access.Element);
  const unsigned Length = getLength(Entry, Type);
  const unsigned ScalarSize = getScalarSize(Type);
  const unsigned ElementSize = ScalarSize * Type.Width;
  const unsigned Width = getAccessedType(Access.Call).Width;

  auto [Index, Stride, Offset] = getAccessAddress(Access.Call);
  Offset += Column * RowSize;
  if (Access.Index->Kind == Expr::Literal)
    Offset += Access.Index->Bits * std::exchange(Stride, 0);
  if (Stride % ElementSize) {
    // The index chooses the component too.
    const Expr *Word =
        B.binary(Operator::Mul, Access.Index, Stride / ScalarSize);
    for (unsigned I = 0; I != Width; ++I) {
      const Expr *At =
          C.Body.hold(B.binary(Operator::Add, Word, Offset / ScalarSize + I));
      const Expr *Row = B.binary(Operator::Shr, At, Log2_32(Type.Width));
      Places.push_back(B.index(C.element(Array, Row, Length, Type),
                               B.binary(Operator::And, At, Type.Width - 1),
                               Type.Scalar));
    }
    return;
  }

  unsigned Component = Offset % ElementSize / ScalarSize;
  const Expr *Base =
      Stride ? B.binary(Operator::Mul, Access.Index, Stride / ElementSize)
             : B.literal(ScalarType::U32, 0);
  if (Component + Width > Type.Width)
    Base = C.Body.hold(Base);
  for (unsigned Left = Width, Next = Offset / ElementSize; Left; ++Next) {
    const unsigned Count = std::min(Left, Type.Width - Component);
    const Expr *Which = B.binary(Operator::Add, Base, Next);
    const bool IsOutside = !Stride && Length && Next >= Length;
    Places.push_back(B.slice(IsOutside ? B.literal(Type, 0)
                                       : C.element(Array, Which, Length, Type),
                             std::exchange(Component, 0), Count));
    Left -= Count;
  }
}

const Expr *BufferTable::load(const BufferAccess &Access) {
  if (!getMembers(Access.Call).empty())
    return loadMembers(Access);
  const ExprType Accessed = getAccessedType(Access.Call);
  const ExprType Element = getElementType(
      getEntryIndex(Access.Call.getArgOperand(0)), Access.Call.getType());
  SmallVector<const Expr *, 4> Places, Columns;
  if (Accessed.Columns == 1) {
    getPlaces(Access, Element, 0, Places);
    return C.B.vector(Places);
  }
  const BufferAccess Held = {Access.Call, Access.Element,
                             C.Body.hold(Access.Index)};
  for (unsigned I = 0; I != Accessed.Columns; ++I, Places.clear()) {
    getPlaces(Held, Element, I, Places);
    Columns.push_back(C.B.reinterpret(C.B.vector(Places), Accessed.Scalar));
  }
  return C.B.matrix(Columns);
}

static bool mayReadBuffer(const Expr *X) {
  return X->Kind == Expr::Index || X->Kind == Expr::Member ||
         any_of(X->Operands, mayReadBuffer);
}

void BufferTable::store(const BufferAccess &Access, const Expr *Value) {
  const ArrayRef<Member> Parts = getMembers(Access.Call);
  if (Parts.size() == 1)
    return C.Body.assign(getMember(Access, Parts.front()), Value);

  // One part's store must not change what the next reads.
  const ExprType Accessed = Value->Type;
  const auto Steady = [&](const Expr *X) {
    return Accessed.Width > 1 && mayReadBuffer(X) ? C.Body.copy(X) : X;
  };
  BufferAccess Held = {Access.Call, Access.Element, Steady(Access.Index)};
  if (!Parts.empty())
    Held.Index = C.Body.hold(Held.Index);
  const ExprType Element =
      getElementType(getEntryIndex(Access.Call.getArgOperand(0)),
                     getAccessed(Access.Call)->getType());
  SmallVector<const Expr *, 16> Places;
  for (const Member &Part : Parts)
    Places.push_back(getMember(Held, Part));
  for (unsigned I = 0; I != Accessed.Columns && Parts.empty(); ++I)
    getPlaces(Held, Element, I, Places);
  if (Places.size() == 1)
    return C.Body.assign(Places.front(), Value);

  if (Accessed.Columns == 1 && Parts.empty())
    Value = C.B.reinterpret(Value, Element.Scalar);
  Value = Steady(Value);
  const bool IsInParts =
      Value->Kind == Expr::Construct &&
      equal(Value->Operands, Places, [](const Expr *Part, const Expr *Place) {
        return Part->Type.Width == 1 && Place->Type.Width == 1;
      });
  if (!IsInParts)
    Value = C.Body.hold(Value);
  unsigned Done = 0;
  for (const Expr *Place : Places) {
    const Expr *Column = Value;
    if (Accessed.Columns > 1)
      Column = C.B.index(Value, C.B.integer(Done / Accessed.Width),
                         {Accessed.Scalar, Accessed.Width});
    C.Body.assign(Place,
                  C.B.slice(Column, Done % Accessed.Width, Place->Type.Width));
    Done += Place->Type.Width;
  }
}

const Expr *BufferTable::getAtomicPlace(const BufferAccess &Access) {
  const AtomicKind Kind = cast<BufferAtomicOp>(Access.Call).getKind();
  const std::optional<bool> Signed = getAtomicSign(Kind);
  const ExprType Wanted = getExprType(Access.Call.getType(), Signed == true);
  if (const std::optional<ScalarType> Own = getMemberType(Access.Call))
    if (*Own == Wanted.Scalar ||
        (!Signed && !isFloat(Wanted.Scalar) && !isFloat(*Own)))
      return getMember(Access, getMembers(Access.Call).front());
  SmallVector<const Expr *, 1> Places;
  getPlaces(Access, Wanted, 0, Places);
  return Places.front();
}

const Expr *BufferTable::getSize(const BufferSizeOp &Size,
                                 const Expr *Element) {
  const unsigned Entry = getEntryIndex(Size.getBuffer());
  if (Entry == C.IF.Resources.size() ||
      C.IF.Resources[Entry].Descriptor != Descriptor::StorageBuffer) {
    C.refuse("only a storage buffer has a size in GLSL");
    return C.B.integer(0);
  }
  const ExprType Own = Entries[Entry].Element;
  const ExprType Word = Own.Width == 1 ? Own : ScalarType::U32;
  const Expr *Length =
      C.B.member(getArray(Entry, Word, Element), "length()", ScalarType::I32);
  return C.B.binary(Operator::Mul, C.B.convert(Length, ScalarType::U32),
                    WordSize);
}
