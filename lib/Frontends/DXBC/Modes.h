//===- Modes.h - Declarations of a stage's modes ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the lowering of the declarations that set a stage's modes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_MODES_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_MODES_H

#include "Context.h"

namespace shaderopt::dxbc {

Stage getStage(ProgramKind Kind);

/// Applies \p S to the interface if it declares a mode, such as the size of a
/// thread group.
void declareMode(Context &Ctx, const Statement &S);

/// Checks that the stage has all the modes that it needs.
void checkModes(Context &Ctx);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_MODES_H
