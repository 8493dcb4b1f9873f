//===- Assembler.h - Assembles SPIR-V's text --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the text that `spirv-as` reads and `spirv-dis` writes. This header is
/// internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SPIRV_ASSEMBLER_H
#define SHADEROPT_SPIRV_ASSEMBLER_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"
#include <vector>

namespace shaderopt::spirv {

/// Whether the first statement of \p Text is an instruction of SPIR-V.
bool isAssembly(StringRef Text);

/// Gives a module that matches the grammar. Its version is the one of the
/// comment `; Version: 1.3` before the first instruction, or else 1.6.
/// With \p KeepNumbers, each id must be a number, and keeps it.
Expected<std::vector<uint32_t>> assemble(StringRef Text,
                                         bool KeepNumbers = false,
                                         InstructionStarts *Starts = nullptr);

} // namespace shaderopt::spirv

#endif // SHADEROPT_SPIRV_ASSEMBLER_H
