//===- ResourceUsage.h - What a shader does with its resources --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows each handle to the operations that take it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_RESOURCEUSAGE_H
#define SHADEROPT_ANALYSIS_RESOURCEUSAGE_H

#include "shaderopt/IR/Interface.h"
#include "llvm/ADT/BitVector.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// The resources that the output declares: those that have a handle or are to
/// be kept, and those of which these are other views.
llvm::BitVector findUsedResources(const llvm::Module &M, const Interface &IF);

/// Adds to \p Cause the source location of a use of the resource \p Index.
Error atUseOfResource(const llvm::Module &M, unsigned Index, Error Cause);

/// The inputs that the output declares: those that are read, and those that
/// make a pixel shader run for each sample.
llvm::BitVector findUsedInputs(const llvm::Module &M, const Interface &IF);

/// OpenGL numbers four kinds of unit apart. This gives `uniform_buffer`,
/// `storage_buffer`, `sampled_image` or `storage_image` for the one that \p R
/// takes.
Descriptor getUnitKind(const Resource &R);

struct ResourceUsage {
  /// As findUsedResources says.
  bool Declared = false;
  bool Read = false;
  bool Written = false;
  /// An atomic access counts as neither of the two above.
  bool Atomic = false;
  /// The samplers that filter this texture, in ascending order.
  SmallVector<unsigned, 1> Samplers;
};

/// One entry for each resource. Where the shader chooses between handles, each
/// gets the accesses of all.
std::vector<ResourceUsage> findResourceUsage(const llvm::Module &M,
                                             const Interface &IF);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_RESOURCEUSAGE_H
