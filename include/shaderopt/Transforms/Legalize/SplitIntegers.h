//===- SplitIntegers.h - Splits odd integers --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-split-integers, which computes integers of illegal widths in
/// 32-bit words.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_SPLITINTEGERS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_SPLITINTEGERS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Computes integers of widths that targets lack in 32-bit words. That includes
/// `i8` and `i16` if no operation or variable has them: LLVM's passes narrow
/// arithmetic, and that must not ask more of the device.
///
///     %s = add i24 %x, %y
///
/// becomes
///
///     %wide = add i32 %x, %y
///     %s = and i32 %wide, 16777215
///
/// Ensures:  each integer has a legal width.
/// Refuses:  division and conversion to or from a float on more than 64 bits,
///           and a shift by a variable on more than 256.
class SplitIntegersPass : public llvm::PassInfoMixin<SplitIntegersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Variables, Legal::Aggregates,
                                        Legal::Vectors};
  static constexpr LegalSet Ensures = {Legal::Integers};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_SPLITINTEGERS_H
