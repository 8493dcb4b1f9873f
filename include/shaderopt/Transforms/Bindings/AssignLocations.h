//===- AssignLocations.h - Give varyings free locations ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-assign-locations, which gives each input and output that
/// lacks one a location.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_ASSIGNLOCATIONS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_ASSIGNLOCATIONS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives each varying that has no location the next one after the highest that
/// is taken, in the order of the interface.
///
///     before: !{!"location", i32 2, ...}, !{...}
///     after:  !{!"location", i32 2, ...}, !{!"location", i32 3, ...}
///
/// Ensures:  each varying is a built-in or has a location.
class AssignLocationsPass : public llvm::PassInfoMixin<AssignLocationsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Ensures = {Legal::Locations};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_ASSIGNLOCATIONS_H
