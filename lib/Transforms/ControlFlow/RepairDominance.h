//===- RepairDominance.h - Restores SSA form --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Restores SSA form after edges that are never taken were added to a function,
/// so that some definitions no longer dominate their uses.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_REPAIRDOMINANCE_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_REPAIRDOMINANCE_H

#include <cstdint>

namespace llvm {
class DominatorTree;
class Function;
} // namespace llvm

namespace shaderopt::controlflow {

/// Carries values to their uses in phis. Handles and addresses, which a target
/// cannot keep in a phi, are computed again instead. Returns false if that
/// takes more than \p MaxOperands phi operands.
bool repairDominance(llvm::Function &F, const llvm::DominatorTree &DT,
                     uint64_t MaxOperands);

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_REPAIRDOMINANCE_H
