//===- OutputSources.h - What outputs are computed from ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the values that lead to chosen outputs, through variables too. This
/// header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_OUTPUTSOURCES_H
#define SHADEROPT_ANALYSIS_OUTPUTSOURCES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace shaderopt {

struct Interface;
struct Varying;

using ValueSet =
    llvm::SetVector<llvm::Value *, llvm::SmallVector<llvm::Value *, 64>,
                    llvm::SmallDenseSet<llvm::Value *, 128>>;

/// The values that are stored to the outputs that \p IsWanted chooses, and then
/// all that those are computed from.
ValueSet findOutputSources(llvm::Module &M, const Interface &IF,
                           llvm::function_ref<bool(const Varying &)> IsWanted);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_OUTPUTSOURCES_H
