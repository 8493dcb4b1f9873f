//===- Modes.h - A program's modes ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the function that sets a Maxwell program's stage and modes in the
/// interface.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_MODES_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_MODES_H

#include "Program.h"
#include "shaderopt/IR/Interface.h"

namespace shaderopt::maxwell {

/// Sets the stage and its modes from \p P, unless \p Outside says otherwise.
Error setModes(const Program &P, const Host &Outside, Interface &IF);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_MODES_H
