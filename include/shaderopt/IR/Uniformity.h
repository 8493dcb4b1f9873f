//===- Uniformity.h - Sources of divergence ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Classifies a single value as divergent, uniform, or as uniform as its
/// operands. Both ValueFacts and LLVM's uniformity analysis start from these
/// answers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_UNIFORMITY_H
#define SHADEROPT_IR_UNIFORMITY_H

#include <cstdint>

namespace llvm {
class Value;
} // namespace llvm

namespace shaderopt {

struct Interface;

/// The invocations that a question about uniformity compares.
enum class LaneGroup : uint8_t {
  Quad,
  Wave,
  /// A workgroup, or all invocations of a draw. Vulkan calls this the
  /// invocation group, and a value that it agrees on dynamically uniform.
  Invocations,
};

enum class Agreement : uint8_t {
  /// The lanes may differ, whatever the operands are.
  Never,
  /// They agree if they agree on the operands.
  AsOperands,
  /// They agree, whatever the operands are.
  Always,
};

/// Whether the lanes of \p Group that compute \p V together get the same
/// result. Without \p IF, every input and every handle may differ.
Agreement getAgreement(const llvm::Value &V, LaneGroup Group,
                       const Interface *IF);

} // namespace shaderopt

#endif // SHADEROPT_IR_UNIFORMITY_H
