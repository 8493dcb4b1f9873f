//===- Composites.h - Vectors and matrices in SPIR-V ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a chain of LLVM's insertions into the one SPIR-V instruction that
/// builds a vector, which can take parts of other vectors directly.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_COMPOSITES_H
#define SHADEROPT_LIB_TARGETS_SPIRV_COMPOSITES_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

/// Writes an insertion, extraction or shuffle. Gives None if its users write it
/// as a part of their own instruction.
Id writeComposite(WriterContext &W, const llvm::Instruction &I);

/// The scalar in every component of \p V, if \p V is a constant splat or a
/// chain of insertions of one value; otherwise null.
const llvm::Value *getSplat(const llvm::Value *V);

/// If \p U is a product of a vector and a splat, the operand that is the splat.
std::optional<unsigned> getScalarFactor(const llvm::User *U);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_COMPOSITES_H
