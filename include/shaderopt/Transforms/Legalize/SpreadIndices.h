//===- SpreadIndices.h - Removes non-uniform indices ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-spread-indices, which replaces non-uniform indices into
/// resource arrays with constant ones, for targets that lack them.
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
/// For an array of two textures,
///
///     %t = call @llvm.shader.handle(0, %i, true)
///     %texel = call @llvm.shader.sample(%t, ...)
///
/// becomes, with `%t0` and `%t1` as the handles of the two elements,
///
///     %texel0 = call @llvm.shader.sample(%t0, ...)
///     %texel1 = call @llvm.shader.sample(%t1, ...)
///     %texel = select i1 %is_second, %texel1, %texel0
///
/// Ensures:  a non-uniform index remains only for an array that is unbounded,
///           has more than 64 elements, or has a descriptor type that the
///           options keep.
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
