//===- Validation.h - Checks what is repeated -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the instructions that SPIR-V output would repeat word for word.
/// Nothing else in the compiler looks into those, so an error in them would
/// reach the driver.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_VALIDATION_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_VALIDATION_H

#include "Lowering.h"

namespace shaderopt::spirv {

/// Checks the types, variables, names and decorations of the module.
void validateDeclarations(Context &C);
/// Checks the execution modes of the entry point that has just been lowered.
void validateModes(Context &C, const ModuleParts &Parts);
/// The bytes from the start of a type of the interface to the end of its last
/// scalar, unless its parts overlap or are not aligned.
std::optional<uint64_t> validateLayout(Context &C, unsigned Type);
/// Checks the types of the current instruction, which will be in a snippet.
void validateRider(Context &C);

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_VALIDATION_H
