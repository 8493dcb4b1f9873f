//===- HitObjects.cpp - Hit objects as values -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the properties of hit objects their types, and the values that
/// Direct3D defines where SPIR-V defines none.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/HitObjects.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/Types.h"

using namespace llvm;
using namespace shaderopt;

Type *shaderopt::getHitPropertyType(LLVMContext &C, HitProperty Property) {
  Type *Point = withWidth(Type::getFloatTy(C), 3);
  switch (Property) {
  case HitProperty::IsEmpty:
  case HitProperty::IsHit:
  case HitProperty::IsMiss:
    return Type::getInt1Ty(C);
  case HitProperty::TMin:
  case HitProperty::TMax:
    return Type::getFloatTy(C);
  case HitProperty::WorldOrigin:
  case HitProperty::WorldDirection:
  case HitProperty::ObjectOrigin:
  case HitProperty::ObjectDirection:
    return Point;
  case HitProperty::ObjectToWorld:
  case HitProperty::WorldToObject:
    return ArrayType::get(Point, 4);
  case HitProperty::RecordAddress:
    return withWidth(Type::getInt32Ty(C), 2);
  default:
    return Type::getInt32Ty(C);
  }
}

Value *shaderopt::createHitHandle(ShaderBuilder &B, Value *Hit) {
  return B.createHitObject(/*Id=*/0, /*Count=*/1, Hit);
}

Value *shaderopt::createHitProperty(ShaderBuilder &B, Value *Hit,
                                    HitProperty Property, unsigned Row,
                                    unsigned Column) {
  Value *Object = createHitHandle(B, Hit);
  const auto Get = [&](HitProperty Which) {
    return B.createHitGet(getHitPropertyType(B.getContext(), Which), Object,
                          Which);
  };
  Value *V = Get(Property);
  if (Property < HitProperty::Flags)
    return V;
  if (V->getType()->isArrayTy())
    V = B.CreateExtractValue(V, Column);
  V = B.createComponent(V, Row);

  Value *Otherwise = Constant::getNullValue(V->getType());
  if (Property < HitProperty::ObjectOrigin)
    return B.CreateSelect(Get(HitProperty::IsEmpty), Otherwise, V);
  if (Property == HitProperty::ObjectOrigin)
    Otherwise = createHitProperty(B, Hit, HitProperty::WorldOrigin, Row);
  else if (Property == HitProperty::ObjectDirection)
    Otherwise = createHitProperty(B, Hit, HitProperty::WorldDirection, Row);
  else if (Property <= HitProperty::WorldToObject && Row == Column)
    Otherwise = B.getFloat(1);
  return B.CreateSelect(Get(HitProperty::IsHit), V, Otherwise);
}
