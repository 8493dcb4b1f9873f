//===- Irreducible.h - Gives each cycle one entry ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes a function reducible without copying any code.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_IRREDUCIBLE_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_IRREDUCIBLE_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Function;
} // namespace llvm

namespace shaderopt::controlflow {

/// Gives each cycle with several entries a new header, which switches to the
/// entry that was meant. \p F has no unreachable block.
Error makeReducible(llvm::Function &F);

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_IRREDUCIBLE_H
