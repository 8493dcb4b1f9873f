//===- SpreadIndices.h - Removes non-uniform indices ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes non-uniform resource indices, for targets that lack them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_SPREADINDICES_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_SPREADINDICES_H

#include "shaderopt/IR/Enums.h"
#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"
#include <bitset>

namespace shaderopt {

/// A bit for each Descriptor.
using DescriptorKinds = std::bitset<NumCases<Descriptor>>;

struct SpreadOptions {
  /// The kinds of array that take an index which differs between lanes.
  DescriptorKinds Kept;
  /// Those that take only constants, so that every other index is spread.
  DescriptorKinds Constant;
};

/// Copies each access through a non-uniform index once for each element of the
/// array, and chooses among the copies as ResolveHandlesPass does.
///
/// Ensures:  only an array that is unbounded, or has more than 64 elements, is
///           left with a non-uniform index, or one of a kind that is kept.
class SpreadIndicesPass : public llvm::PassInfoMixin<SpreadIndicesPass> {
public:
  explicit SpreadIndicesPass(SpreadOptions Options = {}) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Handles};
  void printParameters(raw_ostream &OS) const;

private:
  SpreadOptions Options;
};

/// Reads `keep=DESCRIPTOR;constant=DESCRIPTOR;...`.
Expected<SpreadOptions> parseSpreadOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_SPREADINDICES_H
