//===- DropIdleClamps.h - Drops guards that change nothing ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-drop-idle-clamps, which removes the clamps, masks and checks
/// that provably change no result.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_DROPIDLECLAMPS_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_DROPIDLECLAMPS_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Front ends guard whatever might be out of range. This pass removes a guard
/// where operands, branches or a loop's bounds show that it is idle: a minimum
/// or maximum with a constant, the mask that makes an address wrap, the test of
/// a divisor for zero, and the care for signs in a division.
///
/// A saturating conversion to an integer has three guards: for floats that are
/// too low, too high, and NaNs. It keeps those that can apply and whose result
/// its users can tell apart. A texel's coordinate, for one, is out of bounds
/// whether it is the greatest integer or just close to that.
///
///     %c = nclamp(%x, 0.0, 1.0)
///     %s = fmul %c, 255.0
///     %n = llvm.fptoui.sat(%s)
///     %i = llvm.umin(%n, 255)
///
/// becomes
///
///     %i = fptoui %s
///
/// It also removes the guards that the device's traits make idle. Where the
/// language has saturating conversions, one that needs any guard stays whole.
class DropIdleClampsPass : public EnvironmentPass<DropIdleClampsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return false; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_DROPIDLECLAMPS_H
