//===- SplitPositionMath.h - One form for positions -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-split-position-math, which gives equivalent formulas for an
/// invariant position the same arithmetic.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_SPLITPOSITIONMATH_H
#define SHADEROPT_TRANSFORMS_SCALAR_SPLITPOSITIONMATH_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

struct SplitPositionMathOptions {
  bool Fuse = false;
};

llvm::Expected<SplitPositionMathOptions>
parseSplitPositionMathOptions(llvm::StringRef Parameters);

/// A game draws one mesh with several shaders and expects the same depths. But
/// a Direct3D compiler writes one formula as `mad` in one shader, as `mul` and
/// `add` in another, and as `dp4` in a third, and an invariant output only
/// promises the same result for the same instructions. So this pass splits all
/// three into products and sums, wherever they lead to an invariant position.
///
/// With `fuse`, which needs scalar arithmetic, it then fuses each sum with a
/// product among its terms. Of two products, the one that comes later in a
/// constant buffer or an input is fused, and neither if that does not tell them
/// apart. Precise code is never fused, since its `mul` and `add` must round one
/// by one.
///
///     %m = fmul contract %y, %row1
///     %p = call contract @llvm.fmuladd(%x, %row0, %m)
///
/// becomes
///
///     %m = fmul contract %x, %row0
///     %p = call nsz @llvm.fma(%y, %row1, %m)
///
/// Without `contract`, a driver may not change how the sum rounds. `nsz` says
/// that it needs no special care for signed zeros and NaNs.
class SplitPositionMathPass
    : public llvm::PassInfoMixin<SplitPositionMathPass> {
public:
  explicit SplitPositionMathPass(SplitPositionMathOptions Options = {})
      : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  void printParameters(llvm::raw_ostream &OS) const;
  static bool isRequired() { return true; }

private:
  SplitPositionMathOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_SPLITPOSITIONMATH_H
