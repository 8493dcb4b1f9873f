//===- Remarks.h - Why a pass did something ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits LLVM's optimization remarks from a pass that has no analyses, and so
/// no OptimizationRemarkEmitter.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_REMARKS_H
#define SHADEROPT_IR_REMARKS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/Twine.h"
#include <cstdint>

namespace llvm {
class Instruction;
class LLVMContext;
} // namespace llvm

namespace shaderopt {

enum class RemarkKind : uint8_t {
  /// The pass has made the code better: `-pass-remarks`.
  Passed,
  /// It has kept or added something that costs time: `-pass-remarks-missed`.
  Missed,
};

/// Whether anybody asks for the remarks of the pass with this name.
bool wantsRemarks(const llvm::LLVMContext &Context, StringRef Pass);

/// Emits a remark about \p I, if it is wanted. \p Name identifies the kind of
/// event in YAML output.
void remark(RemarkKind Kind, const char *Pass, StringRef Name,
            const llvm::Instruction &I, const Twine &Message);

} // namespace shaderopt

#endif // SHADEROPT_IR_REMARKS_H
