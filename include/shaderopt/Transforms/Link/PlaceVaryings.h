//===- PlaceVaryings.h - Moves varyings by semantic -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-place-varyings, which moves inputs or outputs to the
/// locations that a list gives their semantics.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LINK_PLACEVARYINGS_H
#define SHADEROPT_TRANSFORMS_LINK_PLACEVARYINGS_H

#include "shaderopt/IR/VaryingList.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

struct VaryingPlaces {
  bool AreOutputs = false;
  std::vector<Varying> Places;
};

/// Moves the inputs or the outputs to the locations that a list gives their
/// semantics. An input that is not listed is unchanged. An output that is not
/// listed is removed, and a listed one that the shader lacks is written as 0.
/// If the list has TEXCOORD0 at location 5:
///
///     before: !{!"semantic", !"TEXCOORD", !"location", i32 1, ...}
///     after:  !{!"semantic", !"TEXCOORD", !"location", i32 5, ...}
class PlaceVaryingsPass : public llvm::PassInfoMixin<PlaceVaryingsPass> {
public:
  explicit PlaceVaryingsPass(VaryingPlaces Options)
      : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;

private:
  VaryingPlaces Options;
};

/// Reads `inputs` or `outputs`, and then a list of varyings.
Expected<VaryingPlaces> parseVaryingPlaces(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LINK_PLACEVARYINGS_H
