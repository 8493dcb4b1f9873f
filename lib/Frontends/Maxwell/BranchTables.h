//===- BranchTables.h - Finds a branch's targets ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the targets of indirect branches. They come from the IR of the code
/// before the branch, and lead to more code, so a program is lowered again
/// until no branch gains a target.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_BRANCHTABLES_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_BRANCHTABLES_H

#include "Machine.h"

namespace shaderopt::maxwell {

/// A branch through a table, with a case for each word that was known.
struct IndirectBranch {
  llvm::SwitchInst *Switch;
  MachineInst I;
};

/// Adds to \p Found the words that each of \p Branches of the program `M.P` may
/// take, and returns whether one is new. If none is, a branch that has one
/// table becomes a switch on that table's index. \p Banks are that program's.
/// The registers must be finished.
Expected<bool> findTargets(Machine &M, ConstantBanks &Banks,
                           ArrayRef<IndirectBranch> Branches, Findings &Found);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_BRANCHTABLES_H
