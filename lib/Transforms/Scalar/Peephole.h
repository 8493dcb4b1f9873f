//===- Peephole.h - Rewrites of single instructions -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the local rewrites of `shader-simplify`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_SCALAR_PEEPHOLE_H
#define SHADEROPT_LIB_TRANSFORMS_SCALAR_PEEPHOLE_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/VectorLane.h"

namespace shaderopt {

/// Traces components to the vectors that make them, however far back those are.
/// It remembers the stops of long traces, so that all traces together take
/// linear time. The instructions that a trace has passed must stay as they are
/// for as long as this object is used.
class LaneSources {
public:
  VectorLane find(VectorLane Lane);

private:
  llvm::DenseMap<VectorLane, VectorLane> Known;
};

/// Returns a simpler value that equals \p I, or null. It may insert
/// instructions before \p I, or change the operands of \p I.
llvm::Value *simplifyLocally(llvm::Instruction &I, ShaderBuilder &B,
                             LaneSources &Lanes);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_SCALAR_PEEPHOLE_H
