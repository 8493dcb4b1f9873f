//===- Types.h - The types of the shader IR ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the handle types and address spaces of the shader IR, and
/// predicates for its value types.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_TYPES_H
#define SHADEROPT_IR_TYPES_H

#include "shaderopt/IR/Enums.h"
#include "llvm/IR/DerivedTypes.h"

namespace shaderopt {

struct Resource;

/// The address space of a global variable says who shares it. Stored IR holds
/// these numbers.
enum AddressSpace : unsigned {
  /// One invocation's variables, every `alloca`, and constant tables.
  PrivateSpace = 0,
  WorkgroupSpace = 3,
  TaskPayloadSpace = 5,
  RayPayloadSpace = 6,
  IncomingRayPayloadSpace = 7,
  HitAttributeSpace = 8,
  CallableDataSpace = 9,
  IncomingCallableDataSpace = 10,
  HitObjectAttributeSpace = 11,
};

/// A handle is a `target("shader.<kind>")`, in lower case.
enum class HandleKind : uint8_t {
  /// A buffer that does not change while the shader runs.
  Buffer,
  RWBuffer,
  /// A sampled image, uniform texel buffer, combined image sampler or input
  /// attachment.
  Texture,
  /// A storage image or storage texel buffer.
  Image,
  Sampler,
  /// An acceleration structure.
  Scene,
  RayQuery,
  HitObject,
};

llvm::Type *getHandleType(llvm::LLVMContext &C, HandleKind Kind);
std::optional<HandleKind> getHandleKind(const llvm::Type *T);
HandleKind getHandleKind(const Resource &R);

inline bool isHandle(const llvm::Type *T, HandleKind Kind) {
  return getHandleKind(T) == Kind;
}

/// `target("spirv.Declared", Id)`: a value of a type that only the interface's
/// SPIR-V declares, such as a cooperative matrix. Only snippets compute with
/// it.
llvm::Type *getSPIRVType(llvm::LLVMContext &C, unsigned Id);
bool isSPIRVType(const llvm::Type *T);
/// Whether \p T is any kind of handle. This is quicker than getHandleKind.
inline bool isHandle(const llvm::Type *T) {
  return T->isTargetExtTy() && !isSPIRVType(T);
}
/// A value, a matrix or a declared type.
bool isSnippetValueType(const llvm::Type *T);

llvm::Type *getLLVMType(llvm::LLVMContext &C, ScalarType T);

/// The number of components: 1 unless \p T is a vector.
inline unsigned getWidth(const llvm::Type *T) {
  const auto *Vector = dyn_cast<llvm::FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

/// A vector of \p Width of \p T's scalars, or the scalar if that is 1.
inline llvm::Type *withWidth(llvm::Type *T, unsigned Width) {
  T = T->getScalarType();
  return Width == 1 ? T : llvm::FixedVectorType::get(T, Width);
}

/// `i1`, `i8` to `i64`, `half`, `float` or `double`, or 2 to 4 of them.
bool isValueType(const llvm::Type *T);
/// Like isValueType, but excludes `i1`.
bool isNumericType(const llvm::Type *T);
/// An array of 2 to 4 float vectors, which are the columns.
bool isMatrixType(const llvm::Type *T);
/// `[4 x <2 x i32>]`.
bool isGatherOffsetsType(const llvm::Type *T);

/// `{T, i32}`: the result of a sparse access, with its residency status.
llvm::Type *withStatus(llvm::Type *T);
/// The `T` of `{T, i32}`. Any other type is returned unchanged.
llvm::Type *withoutStatus(llvm::Type *T);

} // namespace shaderopt

#endif // SHADEROPT_IR_TYPES_H
