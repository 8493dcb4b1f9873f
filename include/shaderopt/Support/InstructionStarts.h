//===- InstructionStarts.h - Places in a listing ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares how assemblers and disassemblers tell where each instruction stands
/// in a listing.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_INSTRUCTIONSTARTS_H
#define SHADEROPT_SUPPORT_INSTRUCTIONSTARTS_H

#include <cstddef>
#include <vector>

namespace shaderopt {

/// For each instruction of an input, in order, the offset of its text in a
/// listing.
using InstructionStarts = std::vector<size_t>;

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_INSTRUCTIONSTARTS_H
