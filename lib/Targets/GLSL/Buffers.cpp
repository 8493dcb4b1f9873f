//===- Buffers.cpp - Accesses buffers -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the form of each buffer, and turns a byte address into a member or
/// into elements of an array.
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

/// All three accesses start with the same operands.
static BufferAddress getAddress(const CallInst &Access) {
  const auto GetImmediate = [&](unsigned Arg) -> unsigned {
    return cast<ConstantInt>(Access.getArgOperand(Arg))->getZExtValue();
  };
  return {Access.getArgOperand(BufferLoadOp::IndexArg),
          GetImmediate(BufferLoadOp::StrideArg),
          GetImmediate(BufferLoadOp::OffsetArg)};
}

static unsigned getScalarSize(ExprType T) { return getBitWidth(T.Scalar) / 8; }

static ExprType getAccessedType(const CallInst &Access) {
  return getExprType(getAccessed(Access)->getType(), /*Signed=*/false);
}

unsigned BufferTable::getEntryIndex(const Value *Handle) const {
  const auto *Op = dyn_cast<HandleOp>(Handle);
  return Op ? Op->getResource() : Entries.size() - 1;
}

std::optional<LayoutRules> BufferTable::chooseRules(const Resource &R) const {
  if (R.Layout == Unassigned || !isValidLayout(C.IF, R.Layout))
    return std::nullopt;
  const DataType *Last = &C.IF.Types[R.Layout];
  if (Last->Kind == DataKind::Struct)
    Last = &C.IF.Types[Last->Members.back().Type];
  const bool IsUnsized = Last->Kind == DataKind::Array && !Last->Length;
  if (IsUnsized && R.Descriptor != Descriptor::StorageBuffer)
    return std::nullopt;
  for (const LayoutRules Rules :
       {LayoutRules::Std430, LayoutRules::Std140, LayoutRules::Scalar}) {
    const bool IsAllowed = Rules == LayoutRules::Scalar
                               ? C.Env.isVulkan()
                               : Rules == LayoutRules::Std140 ||
                                     R.Descriptor != Descriptor::UniformBuffer;
    if (!IsAllowed || !followsRules(C.IF, R.Layout, Rules))
      continue;
    // OpenGL's compilers give no offset to an array without a length.
    if (!IsUnsized || C.Env.isVulkan() || Last == &C.IF.Types[R.Layout] ||
        !findGaps(C.IF, R.Layout, Rules).back())
      return Rules;
  }
  return std::nullopt;
}

std::optional<BufferPath> BufferTable::findPath(const CallInst &Call) const {
  const unsigned Index = getEntryIndex(Call.getArgOperand(0));
  if (!Entries[Index].Rules)
    return std::nullopt;
  return findBufferPath(C.IF, C.IF.Resources[Index], getAddress(Call),
                        getAccessed(Call)->getType());
}

void BufferTable::noteAccess(const CallInst &Call, OpCode Code) {
  const unsigned Index = getEntryIndex(Call.getArgOperand(0));
  Entry &E = Entries[Index];
  if (!std::exchange(E.Used, true) && &E != &Entries.back())
    E.Rules = chooseRules(C.IF.Resources[Index]);
  E.Read |= Code != OpCode::BufferStore;
  E.Written |= Code != OpCode::BufferLoad;
  if (!findPath(Call))
    E.Rules.reset();

  const BufferAddress Address = getAddress(Call);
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
    : C(C), Entries(C.IF.Resources.size() + 1), Structs(C.IF.Types.size()) {
  for (const ValueInfo &Info : Values)
    if (isAccess(Info.Code))
      noteAccess(*cast<CallInst>(Info.V), Info.Code);
}

std::optional<ScalarType>
BufferTable::getMemberType(const CallInst &Access) const {
  const std::optional<BufferPath> Path = findPath(Access);
  return Path ? std::optional(Path->Scalar) : std::nullopt;
}

/// The most words that an element of \p R's array can have. A vector that ends
/// past the buffer may read as zero altogether, so a size must be known.
static unsigned getWidestElement(const Resource &R) {
  const unsigned Unit = R.Stride ? R.Stride : R.Size;
  if (R.Descriptor == Descriptor::UniformBuffer)
    return RowSize / WordSize;
  return Unit ? std::max<unsigned>(MinAlign(Unit, RowSize) / WordSize, 1) : 1;
}

/// What the bits of an access are taken for.
static ScalarType getUsedType(const CallInst &Access, ValueTable &Values) {
  const Value *V = getAccessed(Access);
  if (V == &Access && V->hasOneUse() && isa<BitCastInst>(V->user_back()))
    V = V->user_back();
  else if (const auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  const ValueInfo *Info = Values.find(V);
  return getExprType(V->getType(), Info && Info->Signed).Scalar;
}

void BufferTable::chooseElements(ValueTable &Values) {
  struct Tally {
    /// For F32, U32 and I32.
    std::array<unsigned, 3> Uses = {};
    unsigned WidestAccess = 1;
    /// The bytes to which all strides are aligned.
    unsigned Alignment = RowSize;
    bool HasAtomic = false;
  };
  SmallVector<Tally, 8> Tallies(Entries.size());
  for (const ValueInfo &Info : Values) {
    if (!isAccess(Info.Code))
      continue;
    const auto &Call = *cast<CallInst>(Info.V);
    Tally &T = Tallies[getEntryIndex(Call.getArgOperand(0))];
    const unsigned Used = unsigned(getUsedType(Call, Values));
    if (Used < T.Uses.size())
      ++T.Uses[Used];
    T.HasAtomic |= Info.Code == OpCode::BufferAtomic;
    T.WidestAccess =
        std::max<unsigned>(T.WidestAccess, getAccessedType(Call).Width);
    if (const BufferAddress Address = getAddress(Call);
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
    E.Element = {ScalarType(max_element(T.Uses) - T.Uses.begin()), Width};
  }
}

StringRef BufferTable::getMemberName(unsigned Struct, unsigned Member) {
  SmallVectorImpl<StringRef> &Names = Structs[Struct].Members;
  if (Names.empty()) {
    NameTable Table(NameTable::Members);
    for (const DataMember &M : C.IF.Types[Struct].Members)
      Names.push_back(C.B.save(M.Name.empty()
                                   ? Table.claim("m" + Twine(Names.size()))
                                   : Table.claim(M.Name)));
  }
  return Names[Member];
}

const Expr *BufferTable::getMember(const BufferAccess &Access,
                                   const BufferPath &Path) {
  ExprBuilder &B = C.B;
  const unsigned Index = getEntryIndex(Access.Call.getArgOperand(0));
  const Resource &R = C.IF.Resources[Index];
  const bool IsStruct = C.IF.Types[R.Layout].Kind == DataKind::Struct;
  StringRef &Name = Entries[Index].Name;
  if (Name.empty()) {
    const std::string &TypeName = C.IF.Types[R.Layout].Name;
    const std::string Wanted =
        R.Name.empty() && !TypeName.empty() ? TypeName : getPreferredName(R);
    Name = !IsStruct && isAnonymous(R) ? claimLinkedName(C, Wanted)
                                       : C.Names.claim(Wanted);
  }
  const Expr *X = getElement(C, R, Name, Access.Element);
  if (!IsStruct && !isAnonymous(R))
    X = B.member(X, DataMemberName);

  const Expr *Rest = Access.Index;
  if (any_of(Path.Steps, [](const BufferStep &S) { return S.Divisor > 1; }))
    Rest = C.Body.hold(B.reinterpret(Rest, ScalarType::U32));
  const ExprType Accessed = getAccessedType(Access.Call);
  for (const BufferStep &Step : Path.Steps) {
    const DataType &T = C.IF.Types[Step.Type];
    if (T.Kind == DataKind::Struct) {
      X = B.member(X, getMemberName(Step.Type, Step.Constant));
      continue;
    }
    const bool IsComponent = T.Kind == DataKind::Numeric && Path.Width == 1 &&
                             &Step == &Path.Steps.back();
    if (IsComponent && !Step.Divisor)
      return B.slice(B.retype(X, {Path.Scalar, getStoredShape(T).Components}),
                     Step.Constant);
    const Expr *Which = B.integer(Step.Constant);
    if (Step.Divisor) {
      Which = B.binary(Operator::Div, Rest, Step.Divisor);
      Which = B.binary(Operator::Add, Which, Step.Constant);
      Rest = B.binary(Operator::Rem, Rest, Step.Divisor);
    }
    X = C.element(X, Which, T.Length);
  }
  X = B.retype(X, {Path.Scalar, Path.Width, Accessed.Columns});
  return Accessed.Columns > 1 ? X
                              : B.slice(X, Path.FirstComponent, Accessed.Width);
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
  // Every device has this many bytes of push constants.
  constexpr unsigned LeastPushConstants = 128;
  if (Entry == C.IF.Resources.size())
    return 0;
  const Resource &R = C.IF.Resources[Entry];
  const bool IsUniform = R.Descriptor == Descriptor::UniformBuffer;
  if (!IsUniform && R.Descriptor != Descriptor::PushConstants)
    return 0;
  uint64_t Size = R.Size;
  if (!Size && Entries[Entry].Indexed)
    Size = IsUniform ? MaxUniformBufferSize : LeastPushConstants;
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

  auto [Index, Stride, Offset] = getAddress(Access.Call);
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
      Places.push_back(B.index(B.index(Array, Row, Type),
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
  if (const std::optional<BufferPath> Path = findPath(Access.Call))
    return getMember(Access, *Path);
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
  if (const std::optional<BufferPath> Path = findPath(Access.Call))
    return C.Body.assign(getMember(Access, *Path), Value);

  // One part's store must not change what the next reads.
  const ExprType Accessed = Value->Type;
  const auto Steady = [&](const Expr *X) {
    return Accessed.Width > 1 && mayReadBuffer(X) ? C.Body.copy(X) : X;
  };
  const BufferAccess Held = {Access.Call, Access.Element, Steady(Access.Index)};
  const ExprType Element =
      getElementType(getEntryIndex(Access.Call.getArgOperand(0)),
                     getAccessed(Access.Call)->getType());
  SmallVector<const Expr *, 16> Places;
  for (unsigned I = 0; I != Accessed.Columns; ++I)
    getPlaces(Held, Element, I, Places);
  if (Places.size() == 1)
    return C.Body.assign(Places.front(), Value);

  if (Accessed.Columns == 1)
    Value = C.B.reinterpret(Value, Element.Scalar);
  Value = Steady(Value);
  const bool IsInParts = Value->Kind == Expr::Construct && Element.Width == 1 &&
                         Value->Operands.size() == Places.size();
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
  if (const std::optional<BufferPath> Path = findPath(Access.Call))
    if (Path->Scalar == Wanted.Scalar ||
        (!Signed && !isFloat(Wanted.Scalar) && !isFloat(Path->Scalar)))
      return getMember(Access, *Path);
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
