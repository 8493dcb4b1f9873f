//===- Evaluator.h - Runs IR by folding constants ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An interpreter whose arithmetic is LLVM's constant folder, so that it shares
/// nothing with the code that it tests.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_UNITTESTS_LEGALIZE_EVALUATOR_H
#define SHADEROPT_UNITTESTS_LEGALIZE_EVALUATOR_H

#include <cstdint>
#include <optional>
#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace shaderopt::test {

/// The arguments of each call of `@output`; none for one that is poison.
/// \p Seed decides what `@input` gives.
std::vector<std::optional<uint32_t>> evaluate(llvm::Function &F, unsigned Seed);

} // namespace shaderopt::test

#endif // SHADEROPT_UNITTESTS_LEGALIZE_EVALUATOR_H
