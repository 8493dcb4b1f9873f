//===- Signature.h - The types that operations take -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the tables of operand types that generate.py emits, which are used
/// to name and check declarations. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_IR_SIGNATURE_H
#define SHADEROPT_LIB_IR_SIGNATURE_H

#include "shaderopt/IR/Ops.h"

namespace shaderopt {

/// The classes of OpBase.td.
enum class OperandForm : uint8_t {
  Fixed,
  Overloaded,
  Like,
  ElementOf,
  Immediate,
};

struct OperandSpec {
  const char *Name;
  const char *Summary;
  /// Null for Like and ElementOf.
  bool (*Check)(llvm::Type *);
  OperandForm Form;
  bool Optional;
  /// The operand that Like and ElementOf refer to.
  uint8_t Other;
  /// The number of cases of an enumeration, or 0.
  uint8_t Cases;
};

/// The result, then the operands.
ArrayRef<OperandSpec> getSignature(OpCode Code);

} // namespace shaderopt

#endif // SHADEROPT_LIB_IR_SIGNATURE_H
