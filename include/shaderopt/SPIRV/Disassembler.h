//===- Disassembler.h - SPIR-V as text --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints SPIR-V in the syntax of SPIRV-Tools. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SPIRV_DISASSEMBLER_H
#define SHADEROPT_SPIRV_DISASSEMBLER_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"
#include <string>
#include <vector>

namespace shaderopt::spirv {

/// Prints a module as text that `spirv-as` assembles. Ids get the names that
/// `spirv-dis` gives them: `%v4float`, `%uint_1`, `%gl_Position`, or the one
/// from `OpName`.
Error disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                  InstructionStarts *Starts = nullptr);

/// Gives the version's comment and then each instruction, with ids as numbers.
Expected<std::vector<std::string>> disassembleLines(ArrayRef<uint32_t> Words);

} // namespace shaderopt::spirv

#endif // SHADEROPT_SPIRV_DISASSEMBLER_H
