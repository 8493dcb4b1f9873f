//===- Choices.h - Choices between handles or pointers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces a *choice*, which is a `phi` or `select` of handles or pointers,
/// with one of integers that identify them. Targets can express only the
/// latter.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LEGALIZE_CHOICES_H
#define SHADEROPT_LIB_TRANSFORMS_LEGALIZE_CHOICES_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/ValueHandle.h"

namespace shaderopt::legalize {

/// The most resources or variables that may reach one access.
constexpr unsigned MaxChoices = 64;
/// The most copies of accesses that resolving such choices may make.
constexpr unsigned MaxAccessCopies = 1 << 18;

/// The `phi`s, `select`s and address computations that some values come
/// through, and the *leaves* that those start from. Each leaf has an *origin*:
/// a number for its resource or variable.
class Choices {
public:
  /// A number for each handle or pointer.
  using Mirror = llvm::DenseMap<llvm::Value *, llvm::WeakTrackingVH>;

  /// \p PassName is for remarks.
  Choices(const char *PassName, ArrayRef<llvm::Value *> Roots);

  /// Without `undef` and `poison`.
  ArrayRef<llvm::Value *> getLeaves() const { return Leaves.getArrayRef(); }

  /// Finds which origins reach each value, given that of each leaf.
  Error findOrigins(ArrayRef<unsigned> LeafOrigins, StringRef Noun);
  ArrayRef<unsigned> getOrigins(llvm::Value *V) { return Origins[V]; }

  /// Makes the same choices between numbers of type \p T, one for each leaf.
  /// With \p AddOffsets, a `getelementptr` adds its bytes.
  Mirror mirror(llvm::Type *T, ArrayRef<llvm::Value *> LeafValues,
                bool AddOffsets = false) const;

  /// The origin of \p V at run time.
  llvm::Value *getSelector(llvm::Value *V);

  /// Makes an operand for \p Origin. If `IsChosen` is not null, the access
  /// also runs in lanes that chose another, and that tells which did not.
  using OperandMaker = llvm::function_ref<llvm::Value *(
      ShaderBuilder &B, unsigned Origin, llvm::Value *IsChosen)>;

  /// Replaces the user of \p U with one copy for each origin, and adds those to
  /// \p Copies.
  Error resolve(llvm::Use &U, OperandMaker Make,
                SmallVectorImpl<llvm::Instruction *> &Copies);

private:
  llvm::SmallSetVector<llvm::Instruction *, 8> Nodes;
  llvm::SmallSetVector<llvm::Value *, 8> Leaves;
  SmallVector<llvm::Value *, 2> Undefined;
  llvm::DenseMap<llvm::Value *, SmallVector<unsigned, 2>> Origins;
  Mirror Selectors;
  const char *PassName;
  StringRef Noun;
  unsigned NumCopies = 0;
};

} // namespace shaderopt::legalize

#endif // SHADEROPT_LIB_TRANSFORMS_LEGALIZE_CHOICES_H
