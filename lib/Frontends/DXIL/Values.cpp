//===- Values.cpp - What the source's values become -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks up operands, and builds constants and types when they are first
/// needed.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

/// The most scalars in a value: the longest vector, and the status of its load.
constexpr uint64_t MaxParts = 1025;

static bool isNumber(Type *Ty) {
  return Ty->isIntegerTy() || Ty->isFloatingPointTy();
}

static uint64_t getNumMembers(Type *Ty) {
  return Ty->isArrayTy()    ? Ty->getArrayNumElements()
         : Ty->isStructTy() ? Ty->getStructNumElements()
                            : getWidth(Ty);
}

Lowering::Layout Lowering::getLayout(Type *Ty) {
  if (isNumber(Ty))
    return {Ty->isIntegerTy(1) ? B.getInt32Ty() : getScalarType(Ty), 1};
  if (Ty->isPointerTy())
    return {};
  if (const auto Known = Layouts.find(Ty); Known != Layouts.end())
    return Known->second;

  Layout Result;
  SmallVector<Type *, 8> Members;
  for (Type *Member : Ty->subtypes()) {
    const Layout L = getLayout(Member);
    Members.push_back(L.Ty);
    Result.NumScalars += L.NumScalars;
  }
  if (!Ty->isStructTy())
    Result.NumScalars *= getNumMembers(Ty);
  if (is_contained(Members, nullptr) || Result.NumScalars > MaxScalars)
    Result = {};
  else if (Ty->isStructTy())
    Result.Ty = StructType::get(B.getContext(), Members);
  else if (Result.NumScalars != 0)
    Result.Ty = ArrayType::get(Members[0], getNumMembers(Ty));
  return Layouts[Ty] = Result;
}

bool Lowering::isSplittable(Type *Ty) {
  const Layout L = getLayout(Ty);
  return L.Ty && L.NumScalars <= MaxParts;
}

/// A constant made of numbers, in its own type. What is undefined becomes 0.
Constant *Lowering::getData(bc::ValueID ID) {
  const bc::Value &V = Source.Values[ID];
  if (V.Kind == bc::ValueKind::Undef)
    return Constant::getNullValue(V.Ty);
  if (V.Kind <= bc::ValueKind::Scalar && V.Ty->isFloatTy())
    return B.getFloatOfBits(V.Kind == bc::ValueKind::Zero ? 0 : V.Data);
  const auto GetMember = [&](bc::ValueID Member) { return getData(Member); };
  if (V.Kind <= bc::ValueKind::Scalar)
    return Source.buildConstant(ID, GetMember);
  if (Constant *Known = Aggregates.lookup(ID))
    return Known;
  Constant *C = Source.buildConstant(ID, GetMember);
  return Aggregates[ID] = C;
}

/// Gives \p C the type of its layout.
Constant *Lowering::convertData(Constant *C, Type *To) {
  if (C->getType() == To)
    return C;
  if (C->isNullValue())
    return Constant::getNullValue(To);
  if (To->isIntegerTy())
    return ConstantInt::get(To, 1);
  if (To->isFloatTy())
    return B.getFloat(cast<ConstantFP>(C)->getValue().convertToFloat());
  SmallVector<Constant *, 16> Members;
  for (uint64_t I = 0, E = getNumMembers(To); I != E; ++I)
    Members.push_back(convertData(C->getAggregateElement(I),
                                  GetElementPtrInst::getTypeAtIndex(To, I)));
  if (auto *Ty = dyn_cast<StructType>(To))
    return ConstantStruct::get(Ty, Members);
  return ConstantArray::get(cast<ArrayType>(To), Members);
}

void Lowering::appendScalars(Constant *C, SmallVectorImpl<Value *> &Out) {
  if (isNumber(C->getType()))
    return Out.push_back(convertData(C, getScalarType(C->getType())));
  for (uint64_t I = 0, E = getNumMembers(C->getType()); I != E; ++I)
    appendScalars(C->getAggregateElement(I), Out);
}

Slot Lowering::getConstant(bc::ValueID ID) {
  const bc::Value &V = Source.Values[ID];
  if (isNumber(V.Ty))
    return Slots[ID] =
               Slot::plain(convertData(getData(ID), getScalarType(V.Ty)));
  if (V.Kind == bc::ValueKind::Variable)
    return Slots[ID] = declareVariable(Source.Variables[V.Data]);
  if (V.Kind == bc::ValueKind::PointerCast)
    return getSlot(Source.stripPointerCasts(ID));
  if (V.Kind == bc::ValueKind::Address) {
    // This becomes an instruction, so each use gets its own.
    const bc::Composite &Address = Source.Composites[V.Data];
    return getAddress(Address.IndexedTy,
                      to_vector_of<bc::ValueID>(Address.Elements));
  }
  if (!isSplittable(V.Ty)) {
    fail("an operand is an undefined handle or pointer, or a large aggregate");
    return {};
  }
  Slots[ID] = {Slot::Split, false, static_cast<uint32_t>(Parts.size())};
  appendScalars(getData(ID), Parts);
  return Slots[ID];
}

Slot Lowering::getSlot(bc::ValueID ID) {
  const Slot &S = Slots[ID];
  if (S.Kind != Slot::Unset && isVisible(S))
    return S;
  if (Source.Values[ID].isConstant())
    return getConstant(ID);
  fail("a value's definition does not dominate all its uses");
  return {};
}

Value *Lowering::getSlowly(bc::ValueID ID) {
  const Slot S = getSlot(ID);
  if (S.Kind == Slot::Plain)
    return S.V;
  if (S.Kind == Slot::BreakCondition)
    return B.createTrue();
  if (S.Kind != Slot::BreakWord || Source.Values[ID].Ty->isPointerTy())
    fail("an operand is not a number or a pointer to memory");
  return Constant::getNullValue(getScalarType(Source.Values[ID].Ty));
}

Value *Lowering::getElement(bc::ValueID ID, unsigned Index) {
  if (const Slot S = getSlot(ID); S.Kind == Slot::Split)
    return Parts[S.ID + Index];
  fail("an operand is not a vector of numbers");
  return Constant::getNullValue(
      getScalarType(Source.Values[ID].Ty->getScalarType()));
}

void Lowering::getParts(bc::ValueID ID, SmallVectorImpl<Value *> &Out) {
  Type *Ty = Source.Values[ID].Ty;
  if (isNumber(Ty))
    return Out.push_back(get(ID));
  if (const Slot S = getSlot(ID); S.Kind == Slot::Split)
    append_range(Out, ArrayRef(Parts).slice(S.ID, getLayout(Ty).NumScalars));
  else
    fail("an operand is not an aggregate of at most " + Twine(MaxParts) +
         " numbers");
}

void Lowering::defineParts(bc::ValueID ID, ArrayRef<Value *> Values) {
  if (isNumber(Source.Values[ID].Ty))
    return define(ID, Slot::plain(Values[0]));
  spend(Values.size() / d3d::MaxAccessWidth);
  define(ID, {Slot::Split, false, static_cast<uint32_t>(Parts.size())});
  append_range(Parts, Values);
}

Slot Lowering::findModel(bc::ValueID ID) {
  while (Source.Values[ID].Kind == bc::ValueKind::Address ||
         Source.Values[ID].Kind == bc::ValueKind::PointerCast)
    ID = Source.Composites[Source.Values[ID].Data].Elements[0];
  if (Source.Values[ID].Kind == bc::ValueKind::Variable)
    return getSlot(ID);
  return Slots[ID].Kind == Slot::Unset ? Slot() : Slots[ID];
}

Value *Lowering::getAlternative(bc::ValueID ID, const Slot &Model) {
  if (isNumber(Source.Values[ID].Ty))
    return get(ID);
  if (Source.Values[ID].Kind <= bc::ValueKind::Zero) {
    // Valid code never uses this value, so any will do.
    if (Model.Kind == Slot::Handle)
      return Resources.getHandle(Model.ID).V;
    if (Model.Kind != Slot::Plain)
      return B.getIndex(0);
  }
  const Slot S = getSlot(ID);
  if (S.Kind == Model.Kind && S.V->getType() == Model.V->getType() &&
      (S.Kind == Slot::Handle
           ? Resources.areAlike(S.getHandle(), Model.getHandle())
           : S.ID == Model.ID))
    return S.V;
  fail("it chooses between handles or pointers of different kinds");
  return Model.V;
}

Slot Lowering::withChoice(const Slot &Model, Value *Choice) {
  return {Model.Kind, /*NonUniform=*/true, Model.ID, Choice};
}
