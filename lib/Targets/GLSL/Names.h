//===- Names.h - GLSL identifiers -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the input's names, which may be any bytes, into identifiers that are
/// valid and distinct.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_NAMES_H
#define SHADEROPT_LIB_TARGETS_GLSL_NAMES_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace shaderopt::glsl {

/// A letter for the counter of each level of loops.
inline constexpr llvm::StringLiteral CounterNames = "ijk";

/// With a number after them, these name a varying that links by name, and the
/// macro for a specialization constant.
inline constexpr llvm::StringLiteral LinkNamePrefix = "location",
                                     MacroPrefix = "SPEC_CONSTANT_";

/// The names of one scope.
class NameTable {
public:
  /// A struct's members hide nothing, so they only have to avoid keywords.
  enum ScopeKind : uint8_t { Global, Members };

  explicit NameTable(ScopeKind Scope)
      : Scope(Scope), Taken(/*InitialSize=*/32) {}

  /// A new identifier that is as close to \p Wanted as can be. It is never that
  /// of a loop counter or a numbered variable. It lives as long as the table.
  /// \p Suffix is kept as it is.
  StringRef claim(const Twine &Wanted, StringRef Suffix = "");

private:
  ScopeKind Scope;
  /// For each name, the last number that made another one of it.
  llvm::StringMap<unsigned, llvm::BumpPtrAllocator> Taken;
};

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_NAMES_H
