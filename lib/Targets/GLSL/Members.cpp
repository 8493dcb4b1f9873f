//===- Members.cpp - Accesses the members of buffers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a byte address into the members that the source declared there.
///
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Resources.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::glsl;

ArrayRef<BufferTable::Member>
BufferTable::getMembers(const CallInst &Call) const {
  const auto [First, Count] = MemberRanges.lookup(&Call);
  return ArrayRef(Members).slice(First, Count);
}

std::optional<ScalarType>
BufferTable::getMemberType(const BufferAccessOp &Access) const {
  const ArrayRef<Member> Parts = getMembers(Access);
  return Parts.size() == 1 ? std::optional(Parts.front().Path->Scalar)
                           : std::nullopt;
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

/// What holds all of a buffer that keeps its members.
const Expr *BufferTable::getBlock(unsigned Entry, const Expr *Element) {
  const Resource &R = C.IF.Resources[Entry];
  const DataType &T = C.IF.Types[R.View.Layout];
  const bool IsStruct = T.Kind == DataKind::Struct;
  StringRef &Name = Entries[Entry].Name;
  if (Name.empty()) {
    std::string Wanted = getPreferredName(R);
    if (R.Name.empty() && !T.Name.empty())
      Wanted = toLower(T.Name.front()) + T.Name.substr(1);
    Name = !IsStruct && isAnonymous(R) ? claimLinkedName(C, Wanted)
                                       : C.Names.claim(Wanted);
  }
  const Expr *X = getElement(C, R, Name, Element);
  return IsStruct || isAnonymous(R) ? X : C.B.member(X, DataMemberName);
}

const Expr *BufferTable::getMember(const BufferAccess &Access,
                                   const Member &Part) {
  ExprBuilder &B = C.B;
  const BufferPath &Path = *Part.Path;
  const Expr *X =
      getBlock(getEntryIndex(Access.Call.getArgOperand(0)), Access.Element);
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
  return Accessed.Columns > 1 ? X : B.slice(X, Path.FirstComponent, Part.Width);
}

const Expr *BufferTable::loadMembers(const BufferAccess &Access) {
  const ArrayRef<Member> Parts = getMembers(Access.Call);
  if (Parts.size() == 1)
    return getMember(Access, Parts.front());
  const BufferAccess Held = {Access.Call, Access.Element,
                             C.Body.hold(Access.Index)};
  const ScalarType Scalar = getAccessedType(Access.Call).Scalar;
  SmallVector<const Expr *, 4> Loaded;
  for (const Member &Part : Parts)
    Loaded.push_back(Part.Path ? C.B.reinterpret(getMember(Held, Part), Scalar)
                               : C.B.literal(Scalar, 0));
  return C.B.vector(Loaded);
}

/// The row of a uniform buffer that is \p Index rows after the byte \p Offset,
/// as `lights_row + i + 1`. The index may be null. So is the result, unless
/// that byte is in a member that has a name and may have several rows.
const Expr *BufferTable::countFromMember(unsigned Entry, const Expr *Index,
                                         unsigned Offset) {
  if (Entry == C.IF.Resources.size())
    return nullptr;
  const Resource &R = C.IF.Resources[Entry];
  if (R.Descriptor != Descriptor::UniformBuffer || R.Layout == Unassigned)
    return nullptr;
  const ArrayRef<DataMember> All = C.IF.Types[R.Layout].Members;
  const DataMember *M = partition_point(
      All, [&](const DataMember &Other) { return Other.Offset <= Offset; });
  if (M == All.begin() || (--M)->Name.empty())
    return nullptr;
  const DataType &T = C.IF.Types[M->Type];
  const uint64_t Elements =
      T.Kind == DataKind::Array ? T.Length : getStoredShape(T).Vectors;
  if (T.Kind != DataKind::Struct && Offset - M->Offset >= Elements * T.Stride)
    return nullptr;

  const ScalarType Type = Index ? Index->Type.Scalar : ScalarType::I32;
  const Expr *&First = Entries[Entry].FirstRows[M - All.begin()];
  if (!First)
    First = C.B.name(C.Names.claim(M->Name + "_row"), Type, /*IsKnown=*/true);
  const Expr *Row = C.B.reinterpret(First, Type);
  if (Index)
    Row = C.B.binary(Operator::Add, Row, Index);
  return C.B.binary(Operator::Add, Row, Offset / RowSize - M->Offset / RowSize);
}

const BufferSizeOp *BufferTable::matchLength(const Value *V) const {
  Value *Bytes = nullptr, *Rest = nullptr;
  uint64_t Stride = 0, Offset = 0;
  if (!match(V, m_UDiv(m_Value(Bytes), m_ConstantInt(Stride))))
    return nullptr;
  if (match(Bytes, m_Sub(m_Value(Rest), m_ConstantInt(Offset))))
    Bytes = Rest;
  const auto *Size = dyn_cast<BufferSizeOp>(Bytes);
  const unsigned Entry = Size ? getEntryIndex(Size->getBuffer()) : 0;
  if (!Size || getView(Entry).Layout == Unassigned)
    return nullptr;
  const DataType *Last = &C.IF.Types[getView(Entry).Layout];
  unsigned Start = 0;
  if (Last->Kind == DataKind::Struct) {
    Start = Last->Members.back().Offset;
    Last = &C.IF.Types[Last->Members.back().Type];
  }
  return Last->Kind == DataKind::Array && !Last->Length &&
                 Last->Stride == Stride && Start == Offset
             ? Size
             : nullptr;
}

const Expr *BufferTable::getLastLength(const Value *Handle,
                                       const Expr *Element) {
  const unsigned Entry = getEntryIndex(Handle);
  const unsigned Layout = getView(Entry).Layout;
  const Expr *X = getBlock(Entry, Element);
  if (const DataType &T = C.IF.Types[Layout]; T.Kind == DataKind::Struct)
    X = C.B.member(X, getMemberName(Layout, T.Members.size() - 1));
  return C.B.member(X, "length()", ScalarType::I32);
}

void glsl::findArrayLengths(ValueTable &Values, const BufferTable &Buffers) {
  for (ValueInfo &Size : Values) {
    if (Size.Code != OpCode::BufferSize || !Size.V->hasOneUse())
      continue;
    const Value *Bytes = Size.V;
    if (!Buffers.matchLength(Bytes->user_back()))
      Bytes = Bytes->user_back();
    if (!Bytes->hasOneUse() ||
        Buffers.matchLength(Bytes->user_back()) != Size.V)
      continue;
    Size.Form = Values.find(Bytes)->Form = ValueInfo::Link;
    Values.find(Bytes->user_back())->LengthOf =
        cast<BufferSizeOp>(Size.V)->getBuffer();
  }
}
