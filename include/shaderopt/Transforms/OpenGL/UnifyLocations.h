//===- UnifyLocations.h - One type for each location ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-unify-locations, which gives the varyings that share a
/// location the same scalar type, as GLSL requires.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_UNIFYLOCATIONS_H
#define SHADEROPT_TRANSFORMS_OPENGL_UNIFYLOCATIONS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// GLSL lets varyings share a location only if they have the same scalar type.
/// Where they do not, they all become `float` if they are 16- and 32-bit
/// floats, and else `uint`. A 16-bit value is extended, and a 64-bit one takes
/// two components, so each varying keeps its place. With a `uint` in the
/// location:
///
///     %x = call float @llvm.shader.input.load.f32(i32 0, i32 0, i32 0, ...)
///
/// becomes
///
///     %bits = call i32 @llvm.shader.input.load.i32(i32 0, i32 0, i32 0, ...)
///     %x = bitcast i32 %bits to float
///
/// Ensures:  varyings that share a location have the same scalar type.
/// Refuses:  such a location of vertex inputs or render targets, which has one
///           format; an interpolated float beside an integer; a 64-bit vector
///           that reaches into such a location; stream output of a 16-bit value
///           from one.
class UnifyLocationsPass : public llvm::PassInfoMixin<UnifyLocationsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = LegalValues;
  static constexpr LegalSet Ensures = LegalValues;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_UNIFYLOCATIONS_H
