//===- MaxwellBanks.h - Reads of constant banks -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps between Maxwell's constant banks and the uniform buffers of the IR.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_MAXWELLBANKS_H
#define SHADEROPT_ANALYSIS_MAXWELLBANKS_H

#include "shaderopt/IR/MaxwellOps.h"

namespace llvm {
class Value;
} // namespace llvm

namespace shaderopt {
struct Interface;
} // namespace shaderopt

namespace shaderopt::maxwell {

/// The word at `Start`, plus `Index * Stride` bytes if there is an index.
struct BankRead {
  Place Start;
  llvm::Value *Index;
  unsigned Stride;
};

/// Finds or adds the resource of \p Bank, and makes it hold \p Size bytes.
unsigned declareBank(Interface &IF, unsigned Bank, unsigned Size);

/// Matches a load from a bank that is bound.
std::optional<BankRead> matchBankRead(const Interface &IF, llvm::Value *V);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_ANALYSIS_MAXWELLBANKS_H
