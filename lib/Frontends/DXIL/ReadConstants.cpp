//===- ReadConstants.cpp - Reads types and constants ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the type table and the blocks of constants.
///
//===----------------------------------------------------------------------===//

#include "BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace shaderopt::dxil;
using bc::Reader;

// LLVM walks types and constants recursively, and a walk visits a shared part
// once for each use of it.
constexpr unsigned MaxTypeDepth = 64;
constexpr uint64_t MaxTypeWeight = 1 << 16;
constexpr uint64_t MaxConstantExpansion = 1 << 20;
constexpr unsigned MaxAddressDepth = 16;

constexpr uint64_t MaxVectorSize = 1024;
constexpr uint64_t MaxAddressSpace = 255;

static bool isValueType(Type *Ty) {
  return !Ty->isVoidTy() && !Ty->isLabelTy() && !Ty->isMetadataTy();
}

static bool isNumber(Type *Ty) {
  return Ty->isIntegerTy() || Ty->isFloatingPointTy();
}

const Reader::TypeEntry &Reader::getType(uint64_t ID) {
  if (ID < Types.size())
    return Types[ID];
  In.fail("unknown type " + Twine(ID));
  return BadType;
}

Type *Reader::getValueType(uint64_t ID) {
  const TypeEntry &Entry = getType(ID);
  if (!Entry.IsFunction && isValueType(Entry.Ty))
    return Entry.Ty;
  return failType("no value can have type " + Twine(ID));
}

Type *Reader::failType(const Twine &Cause) {
  In.fail(Cause);
  return BadType.Ty;
}

Type *Reader::getPointerType(uint64_t AddressSpace) {
  if (AddressSpace > MaxAddressSpace)
    return failType("unknown address space " + Twine(AddressSpace));
  return PointerType::get(Context, AddressSpace);
}

void Reader::readTypes(const Header &H) {
  StringRef Name;
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock() || In.code() == bitc::TYPE_CODE_NUMENTRY)
      continue;
    if (In.code() == bitc::TYPE_CODE_STRUCT_NAME) {
      Name = copyText(In.rest());
      continue;
    }
    Types.push_back(readType(Wanted == Detail::Names ? Name : ""));
    if (!Name.empty())
      M.NamedTypes.emplace_back(std::exchange(Name, {}), Types.back().Ty);
  }
}

Reader::TypeEntry Reader::readType(StringRef Name) {
  switch (In.code()) {
  case bitc::TYPE_CODE_VOID:
    return {Type::getVoidTy(Context)};
  case bitc::TYPE_CODE_HALF:
    return {Type::getHalfTy(Context)};
  case bitc::TYPE_CODE_FLOAT:
    return {Type::getFloatTy(Context)};
  case bitc::TYPE_CODE_DOUBLE:
    return {Type::getDoubleTy(Context)};
  case bitc::TYPE_CODE_LABEL:
    return {Type::getLabelTy(Context)};
  case bitc::TYPE_CODE_METADATA:
    return {Type::getMetadataTy(Context)};
  case bitc::TYPE_CODE_INTEGER: {
    const uint64_t Width = In.take();
    if (Width == 0 || Width > 64)
      return {failType("DXIL has no type i" + Twine(Width))};
    return {IntegerType::get(Context, Width)};
  }
  case bitc::TYPE_CODE_POINTER:
    In.take(); // What it points to.
    [[fallthrough]];
  case bitc::TYPE_CODE_OPAQUE_POINTER:
    return {getPointerType(In.takeOr(0))};
  case bitc::TYPE_CODE_FUNCTION: {
    if (In.take())
      In.fail("DXIL has no variadic functions");
    const uint64_t Result = In.take();
    const auto Parameters = allocate<Type *>(In.rest().size());
    for (Type *&Ty : Parameters) {
      const uint64_t ID = In.take();
      Ty = getType(ID).Ty->isMetadataTy() ? getType(ID).Ty : getValueType(ID);
    }
    Type *ResultTy = getType(Result).Ty;
    return {ResultTy->isVoidTy() ? ResultTy : getValueType(Result), Parameters,
            /*IsFunction=*/true};
  }
  case bitc::TYPE_CODE_OPAQUE:
  case bitc::TYPE_CODE_STRUCT_ANON:
  case bitc::TYPE_CODE_STRUCT_NAMED:
  case bitc::TYPE_CODE_ARRAY:
  case bitc::TYPE_CODE_VECTOR:
    return readAggregateType(Name);
  default:
    return {failType("unknown type record " + Twine(In.code()))};
  }
}

Reader::TypeEntry Reader::readAggregateType(StringRef Name) {
  const bool IsSequence =
      In.code() == bitc::TYPE_CODE_ARRAY || In.code() == bitc::TYPE_CODE_VECTOR;
  // The length of a sequence, or whether a structure is packed.
  const uint64_t First = In.take();
  SmallVector<Type *, 16> Members;
  uint64_t Weight = 1, Expansion = 1;
  unsigned Depth = 0;
  for (const uint64_t ID : In.rest()) {
    Members.push_back(getValueType(ID));
    const TypeEntry &Member = getType(ID);
    Depth = std::max<unsigned>(Depth, Member.Depth + 1);
    Weight += Member.Weight;
    Expansion += Member.Expansion;
  }
  if (Depth > MaxTypeDepth || Weight > MaxTypeWeight || First > UINT32_MAX)
    return {failType("a type is past the limit of " + Twine(MaxTypeDepth) +
                     " levels or " + Twine(MaxTypeWeight) +
                     " members, or its length passes 32 bits")};
  if (IsSequence && Members.size() != 1)
    return {failType("malformed array or vector type")};

  Type *Ty = nullptr;
  if (In.code() == bitc::TYPE_CODE_ARRAY) {
    Ty = ArrayType::get(Members[0], First);
  } else if (In.code() == bitc::TYPE_CODE_VECTOR) {
    if (First == 0 || First > MaxVectorSize || !isNumber(Members[0]))
      return {failType("invalid vector type")};
    Ty = FixedVectorType::get(Members[0], First);
  } else if (Wanted != Detail::Meaning && Wanted != Detail::Lines &&
             In.code() != bitc::TYPE_CODE_STRUCT_ANON) {
    Ty = StructType::create(Context, Members, Name, First);
  } else {
    Ty = StructType::get(Context, Members, First);
  }
  if (IsSequence)
    Expansion = 1 + (Expansion - 1) * First;
  return {Ty,
          {},
          /*IsFunction=*/false,
          static_cast<uint8_t>(Depth),
          static_cast<uint32_t>(Weight),
          static_cast<uint32_t>(std::min<uint64_t>(Expansion, UINT32_MAX))};
}

void Reader::readConstants(const Header &H) {
  const size_t First = M.Values.size();
  TypeEntry Entry = BadType; // Constants are i32 until a record says otherwise.
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock())
      continue;
    if (In.code() != bitc::CST_CODE_SETTYPE) {
      readConstant(Entry);
      continue;
    }
    const uint64_t ID = In.take();
    Entry = getType(ID);
    Entry.Ty = getValueType(ID);
  }
  // Members may follow the constant that holds them.
  for (const Value &V : ArrayRef(M.Values).drop_front(First))
    if (V.Kind > ValueKind::Scalar && !In.failed() && !isValidConstant(V))
      In.fail("a constant does not match its type");
}

void Reader::readConstant(const TypeEntry &Entry) {
  Type *Ty = Entry.Ty;
  switch (In.code()) {
  case bitc::CST_CODE_NULL:
    addValue(ValueKind::Zero, Ty, 0);
    return;
  case bitc::CST_CODE_UNDEF:
  case bitc::CST_CODE_POISON:
    addValue(ValueKind::Undef, Ty, 0);
    return;
  case bitc::CST_CODE_INTEGER:
    if (auto *IntTy = dyn_cast<IntegerType>(Ty)) {
      addValue(ValueKind::Scalar, Ty,
               decodeSigned(In.take()) & IntTy->getBitMask());
      return;
    }
    break;
  case bitc::CST_CODE_FLOAT:
    if (!Ty->isFloatingPointTy())
      break;
    addValue(ValueKind::Scalar, Ty, In.take());
    return;
  case bitc::CST_CODE_AGGREGATE:
    return readComposite(ValueKind::Aggregate, Entry);
  case bitc::CST_CODE_DATA:
  case bitc::CST_CODE_STRING:
  case bitc::CST_CODE_CSTRING:
    return readComposite(ValueKind::Sequence, Entry);
  case bitc::CST_CODE_CE_CAST:
    if (const uint64_t Cast = In.take();
        Cast != bitc::CAST_BITCAST && Cast != bitc::CAST_ADDRSPACECAST)
      break;
    In.take(); // The operand's type.
    return readComposite(ValueKind::PointerCast, Entry);
  case bitc::CST_CODE_CE_GEP_OLD:
  case bitc::CST_CODE_CE_INBOUNDS_GEP:
  case bitc::CST_CODE_CE_GEP:
    return readAddress(Ty);
  default:
    break;
  }
  In.fail(ErrorKind::Unsupported,
          "unsupported constant record " + Twine(In.code()));
}

void Reader::readComposite(ValueKind Kind, const TypeEntry &Entry) {
  if (Entry.Expansion > MaxConstantExpansion)
    In.fail(ErrorKind::Limit, "a constant is past the limit of " +
                                  Twine(MaxConstantExpansion) + " elements");
  const bool EndsInZero = In.code() == bitc::CST_CODE_CSTRING;
  const auto Elements = allocate<uint64_t>(In.rest().size() + EndsInZero);
  for (uint64_t &Element : Elements)
    Element = Kind == ValueKind::Sequence ? In.takeOr(0)
                                          : ValueNumbers.resolve(In.take());
  addValue(Kind, Entry.Ty, M.Composites.size());
  M.Composites.push_back({Elements});
}

void Reader::readAddress(Type *Ty) {
  Composite Address;
  Address.IndexedTy = takeType();
  Address.InBounds = In.code() == bitc::CST_CODE_CE_GEP
                         ? In.take() & 1 << bitc::GEP_INBOUNDS
                         : In.code() == bitc::CST_CODE_CE_INBOUNDS_GEP;
  const auto Elements = allocate<uint64_t>(In.rest().size() / 2);
  for (uint64_t &Element : Elements) {
    In.take(); // The operand's type.
    Element = ValueNumbers.resolve(In.take());
  }
  Address.Elements = Elements;
  addValue(ValueKind::Address, Ty, M.Composites.size());
  M.Composites.push_back(Address);
}

/// The member of \p Ty that \p Index selects, or null.
Type *Reader::getIndexedType(Type *Ty, ValueID Index) {
  if (isa<ArrayType, VectorType>(Ty))
    return Ty->getContainedType(0);
  if (!Ty->isStructTy() || Index >= M.Values.size() ||
      !M.Values[Index].Ty->isIntegerTy(32))
    return nullptr;
  const uint64_t Member = M.getInteger(Index).value_or(UINT64_MAX);
  return Member < Ty->getStructNumElements() ? Ty->getStructElementType(Member)
                                             : nullptr;
}

static uint64_t getNumMembers(Type *Ty) {
  if (auto *VecTy = dyn_cast<FixedVectorType>(Ty))
    return VecTy->getNumElements();
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getNumContainedTypes();
}

bool Reader::isValidConstant(const Value &V) {
  const Composite &C = M.Composites[V.Data];
  if (C.Elements.empty())
    return false;
  if (V.Kind == ValueKind::Sequence)
    return isa<ArrayType, VectorType>(V.Ty) &&
           isNumber(V.Ty->getContainedType(0)) &&
           getNumMembers(V.Ty) == C.Elements.size();

  if (any_of(C.Elements, [&](uint64_t ID) {
        return ID >= M.Values.size() || !M.Values[ID].isConstant();
      }))
    return false;
  if (V.Kind == ValueKind::Aggregate)
    return getNumMembers(V.Ty) == C.Elements.size() &&
           all_of(enumerate(C.Elements), [&](const auto &Member) {
             return M.Values[Member.value()].Ty ==
                    V.Ty->getContainedType(V.Ty->isStructTy() ? Member.index()
                                                              : 0);
           });
  return isValidAddress(V);
}

bool Reader::isValidAddress(const Value &V) {
  const Composite &C = M.Composites[V.Data];
  Type *BaseTy = M.Values[C.Elements[0]].Ty;
  if (!V.Ty->isPointerTy() || !BaseTy->isPointerTy() ||
      (V.Kind == ValueKind::Address ? BaseTy != V.Ty : C.Elements.size() != 1))
    return false;
  Type *Ty = C.IndexedTy;
  for (size_t I = 1; I != C.Elements.size(); ++I)
    if (!M.getInteger(C.Elements[I]) ||
        (I > 1 && !(Ty = getIndexedType(Ty, C.Elements[I]))))
      return false;

  // The chain of bases must end.
  const Value *Link = &V;
  for (unsigned Depth = 0; Depth != MaxAddressDepth; ++Depth) {
    if (Link->Kind != ValueKind::Address &&
        Link->Kind != ValueKind::PointerCast)
      return true;
    const ArrayRef<uint64_t> Operands = M.Composites[Link->Data].Elements;
    if (Operands.empty() || Operands[0] >= M.Values.size())
      return false;
    Link = &M.Values[Operands[0]];
  }
  return false;
}
