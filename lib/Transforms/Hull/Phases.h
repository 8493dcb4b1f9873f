//===- Phases.h - What the passes on hull phases share ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the helpers that find and inline hull shader phases.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_HULL_PHASES_H
#define SHADEROPT_LIB_TRANSFORMS_HULL_PHASES_H

#include "shaderopt/IR/HullPhases.h"
#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::hull {

struct Phases {
  llvm::Function *Entry = nullptr;
  SmallVector<llvm::Function *, 8> List;
};

/// The entry point, and the functions that have \p Attribute.
Expected<Phases> findPhases(llvm::Module &M, const Interface &IF,
                            StringRef Attribute);

/// Inlines every call of \p Phase, and erases it.
Error inlinePhase(llvm::Function &Phase);

} // namespace shaderopt::hull

#endif // SHADEROPT_LIB_TRANSFORMS_HULL_PHASES_H
