//===- Types.cpp - The types of the shader IR -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates and recognizes the types of the shader IR.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Types.h"
#include "shaderopt/IR/Interface.h"

using namespace llvm;
using namespace shaderopt;

static constexpr StringLiteral HandleNames[] = {
    "shader.buffer",  "shader.rwbuffer", "shader.texture",  "shader.image",
    "shader.sampler", "shader.scene",    "shader.rayquery", "shader.hitobject"};

Type *shaderopt::getHandleType(LLVMContext &C, HandleKind Kind) {
  return TargetExtType::get(C, HandleNames[unsigned(Kind)]);
}

std::optional<HandleKind> shaderopt::getHandleKind(const Type *T) {
  const auto *Target = dyn_cast<TargetExtType>(T);
  if (!Target || Target->getNumTypeParameters() ||
      Target->getNumIntParameters())
    return std::nullopt;
  for (auto [Index, Name] : enumerate(HandleNames))
    if (Target->getName() == Name)
      return HandleKind(Index);
  return std::nullopt;
}

HandleKind shaderopt::getHandleKind(const Resource &R) {
  if (R.isBuffer())
    return R.Writable ? HandleKind::RWBuffer : HandleKind::Buffer;
  if (R.hasTexels())
    return R.isStorageImage() ? HandleKind::Image : HandleKind::Texture;
  return R.Descriptor == Descriptor::Sampler ? HandleKind::Sampler
                                             : HandleKind::Scene;
}

static constexpr StringLiteral DeclaredName = "spirv.Declared";

Type *shaderopt::getSPIRVType(LLVMContext &C, unsigned Id) {
  return TargetExtType::get(C, DeclaredName, {}, Id);
}

bool shaderopt::isSPIRVType(const Type *T) {
  const auto *Target = dyn_cast<TargetExtType>(T);
  return Target && Target->getNumIntParameters() == 1 &&
         Target->getName() == DeclaredName;
}

bool shaderopt::isSnippetValueType(const Type *T) {
  return isValueType(T) || isMatrixType(T) || isSPIRVType(T);
}

Type *shaderopt::getLLVMType(LLVMContext &C, ScalarType T) {
  switch (T) {
  case ScalarType::F16:
    return Type::getHalfTy(C);
  case ScalarType::F32:
    return Type::getFloatTy(C);
  case ScalarType::F64:
    return Type::getDoubleTy(C);
  default:
    return Type::getIntNTy(C, getBitWidth(T));
  }
}

bool shaderopt::isValueType(const Type *T) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(T)) {
    if (Vector->getNumElements() < 2 || Vector->getNumElements() > 4)
      return false;
    T = Vector->getElementType();
  }
  if (const auto *Int = dyn_cast<IntegerType>(T))
    return is_contained({32u, 1u, 16u, 64u, 8u}, Int->getBitWidth());
  return T->isFloatTy() || T->isHalfTy() || T->isDoubleTy();
}

bool shaderopt::isNumericType(const Type *T) {
  return isValueType(T) && !T->isIntOrIntVectorTy(1);
}

bool shaderopt::isMatrixType(const Type *T) {
  const auto *Array = dyn_cast<ArrayType>(T);
  if (!Array || Array->getNumElements() < 2 || Array->getNumElements() > 4)
    return false;
  const Type *Column = Array->getElementType();
  return isValueType(Column) && Column->isVectorTy() &&
         Column->isFPOrFPVectorTy();
}

bool shaderopt::isGatherOffsetsType(const Type *T) {
  return T ==
         ArrayType::get(
             FixedVectorType::get(Type::getInt32Ty(T->getContext()), 2), 4);
}

Type *shaderopt::withStatus(Type *T) {
  return StructType::get(T, Type::getInt32Ty(T->getContext()));
}

Type *shaderopt::withoutStatus(Type *T) {
  auto *Struct = dyn_cast<StructType>(T);
  if (Struct && Struct->getNumElements() == 2 &&
      Struct->getElementType(1)->isIntegerTy(32))
    return Struct->getElementType(0);
  return T;
}
