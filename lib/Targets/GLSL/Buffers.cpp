//===- Buffers.cpp - Accesses buffers -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the accesses to buffers. It turns a byte address into elements of an
/// array, or leaves it to Members.cpp.
///
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Resources.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

static constexpr unsigned WordSize = 4;

static unsigned getScalarSize(ExprType T) { return getBitWidth(T.Scalar) / 8; }

ExprType glsl::getAccessedType(const BufferAccessOp &Access) {
  return getExprType(Access.getAccessedType(), /*Signed=*/false);
}

unsigned BufferTable::getEntryIndex(const Value *Handle) const {
  const auto *Op = dyn_cast<HandleOp>(Handle);
  return Op ? Op->getResource() : Entries.size() - 1;
}

BufferView BufferTable::getView(unsigned Entry) const {
  return Entry < C.IF.Resources.size() ? C.IF.Resources[Entry].View
                                       : BufferView();
}

static ExprType getWordType(const BufferView &View) {
  return {View.Scalar, View.Width};
}

BufferTable::BufferTable(Context &C, ValueTable &Values)
    : C(C), Entries(C.IF.Resources.size() + 1), Structs(C.IF.Types.size()) {
  for (const ValueInfo &Info : Values) {
    if (!BufferAccessOp::hasCode(Info.Code))
      continue;
    const auto &Call = static_cast<const BufferAccessOp &>(*Info.V);
    const unsigned Index = getEntryIndex(Call.getBuffer()),
                   First = Members.size();
    Entries[Index].Written |= Info.Code != OpCode::BufferLoad;
    if (getView(Index).Layout != Unassigned &&
        findAccessedMembers(C.IF, C.IF.Resources[Index], Call, Members))
      MemberRanges[&Call] = {First, Members.size() - First};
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
    if (!R || R->View.Layout != Unassigned || !(Type == getWordType(R->View))) {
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
  return getBitWidth(Scalar) == 32 ? getWordType(getView(Entry)) : Scalar;
}

unsigned BufferTable::getLength(unsigned Entry, ExprType Element) const {
  return divideCeil(getView(Entry).Size,
                    Element.Width * getScalarSize(Element));
}

/// Adds the elements, or parts of them, that hold one column of an access.
void BufferTable::getPlaces(const BufferAccess &Access, ExprType Type,
                            unsigned Column,
                            SmallVectorImpl<const Expr *> &Places) {
  ExprBuilder &B = C.B;
  const unsigned Entry = getEntryIndex(Access.Call.getBuffer());
  const Expr *Array = getArray(Entry, Type, Access.Element);
  const unsigned Length = getLength(Entry, Type);
  const unsigned ScalarSize = getScalarSize(Type);
  const unsigned ElementSize = ScalarSize * Type.Width;
  const unsigned Width = getAccessedType(Access.Call).Width;

  auto [Index, Stride, Offset] = Access.Call.getAddress();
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
    const Expr *Row = nullptr;
    if (IsOutside) {
      Row = B.literal(Type, 0);
    } else {
      // A row reads best as a distance from the start of a named member.
      const Expr *Named = nullptr;
      if (ElementSize == RowSize && !(Stride && Base->mayFold()))
        Named = countFromMember(Entry, Stride ? Base : nullptr,
                                Next * RowSize + Component * ScalarSize);
      Row = Named ? B.index(Array, Named, Type)
                  : C.element(Array, Which, Length, Type);
    }
    Places.push_back(B.slice(Row, std::exchange(Component, 0), Count));
    Left -= Count;
  }
}

const Expr *BufferTable::load(const BufferAccess &Access) {
  if (!getMembers(Access.Call).empty())
    return loadMembers(Access);
  const ExprType Accessed = getAccessedType(Access.Call);
  const ExprType Element = getElementType(
      getEntryIndex(Access.Call.getBuffer()), Access.Call.getType());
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
  const ExprType Element = getElementType(
      getEntryIndex(Access.Call.getBuffer()), Access.Call.getAccessedType());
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

const Expr *BufferTable::count(const BufferAtomicOp &Atomic) {
  const unsigned Entry = getEntryIndex(Atomic.getBuffer());
  if (Entry == C.IF.Resources.size() ||
      C.IF.Resources[Entry].AtomicOffset == Unassigned)
    return nullptr;
  StringRef &Name = Entries[Entry].CounterName;
  if (Name.empty())
    Name = claimLinkedName(C, getPreferredName(C.IF.Resources[Entry]));
  const auto *Step = dyn_cast<llvm::ConstantInt>(Atomic.getValue());
  if (Atomic.getKind() != AtomicKind::Add || !Step ||
      !(Step->isOne() || Step->isMinusOne()))
    C.refuse("an atomic counter can only count up or down by one; bind the "
             "counter as a buffer instead");
  if (Step && Step->isOne())
    return C.B.effect("atomicCounterIncrement", ScalarType::U32,
                      {C.B.name(Name)});
  // This function alone gives the new value.
  const Expr *New = C.Body.hold(
      C.B.effect("atomicCounterDecrement", ScalarType::U32, {C.B.name(Name)}));
  return C.B.binary(Operator::Add, New, 1);
}

const Expr *BufferTable::getSize(const BufferSizeOp &Size,
                                 const Expr *Element) {
  const unsigned Entry = getEntryIndex(Size.getBuffer());
  if (Entry == C.IF.Resources.size() ||
      C.IF.Resources[Entry].Descriptor != Descriptor::StorageBuffer) {
    C.refuse("only a storage buffer has a size in GLSL");
    return C.B.integer(0);
  }
  const ExprType Own = getWordType(getView(Entry));
  const ExprType Word = Own.Width == 1 ? Own : ScalarType::U32;
  const Expr *Length =
      C.B.member(getArray(Entry, Word, Element), "length()", ScalarType::I32);
  return C.B.binary(Operator::Mul, C.B.convert(Length, ScalarType::U32),
                    WordSize);
}
