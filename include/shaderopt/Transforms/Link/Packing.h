//===- Packing.h - Packs linked stages --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Numbers the locations and bindings of several stages without gaps. These
/// functions are not passes, since each changes several modules.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LINK_PACKING_H
#define SHADEROPT_TRANSFORMS_LINK_PACKING_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/Transforms/Bindings/BindingOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

struct LinkedStage {
  llvm::Module &M;
  Interface &IF;
};

/// Removes the inputs that the output would not declare. Others may change
/// their positions in the interface.
void eraseUnusedInputs(LinkedStage Stage);

/// Closes the gaps between the locations that \p Prev writes, on both sides.
/// Each input of \p Next must be at one of those.
void packLocations(Interface &Prev, Interface &Next);

/// Numbers the used resources that have no binding yet in one sequence, from
/// \p First on. \p SeparateNameSpaces gives each kind of unit its own sequence.
void packBindings(ArrayRef<LinkedStage> Stages, BindingPoint First,
                  bool SeparateNameSpaces);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LINK_PACKING_H
