//===- Variables.h - Variables in legal IR ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes the form that private and shared variables, and pointers to them,
/// have in legal IR.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_VARIABLES_H
#define SHADEROPT_IR_VARIABLES_H

#include "shaderopt/Support/LLVM.h"
#include <optional>

namespace llvm {
class Type;
class Value;
} // namespace llvm

namespace shaderopt {

/// The type that an `alloca` or a global holds; null for any other value.
llvm::Type *getVariableType(const llvm::Value *V);

/// Whether \p T is a value type, or an array of one.
bool isLegalVariableType(const llvm::Type *T);

/// What a legal pointer points at.
struct VariableElement {
  /// An `alloca` or a global.
  llvm::Value *Variable;
  /// An `i32`; null if the variable is no array.
  llvm::Value *Index;
  /// The type that loads and stores through the pointer must have.
  llvm::Type *Type;
};

/// Takes apart a legal pointer. That is a variable of a legal type itself,
/// which stands for element 0 of an array, or one `getelementptr` on it, of the
/// form `[N x T], ptr @v, i32 0, i32 %i` or `T, ptr @v, i32 %i`.
std::optional<VariableElement> matchVariableElement(llvm::Value *Pointer);

} // namespace shaderopt

#endif // SHADEROPT_IR_VARIABLES_H
