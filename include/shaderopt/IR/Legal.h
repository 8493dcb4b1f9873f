//===- Legal.h - The rules of legal IR --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the rules that make up legal IR, so that a pass can declare its
/// contract:
///
///     static constexpr LegalSet Requires = {Legal::Calls};
///     static constexpr LegalSet Ensures = {Legal::Handles};
///
/// With --verify-each, the first is checked before the pass and the second
/// after it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_LEGAL_H
#define SHADEROPT_IR_LEGAL_H

#include <cstdint>
#include <initializer_list>

namespace shaderopt {

enum class Legal : uint8_t {
#define SHADER_LEGAL(Name, ...) Name,
#include "shaderopt/IR/Legal.def"
};

class LegalSet {
public:
  constexpr LegalSet(std::initializer_list<Legal> Rules = {}) {
    for (const Legal Rule : Rules)
      Bits |= 1U << unsigned(Rule);
  }

  constexpr bool has(Legal Rule) const { return Bits >> unsigned(Rule) & 1; }
  constexpr bool empty() const { return Bits == 0; }
  constexpr LegalSet operator|(LegalSet Other) const {
    Other.Bits |= Bits;
    return Other;
  }

private:
  uint32_t Bits = 0;
};

/// The rules on values and memory, which `shader-legalize` ensures.
inline constexpr LegalSet LegalValues = {
    Legal::Handles,    Legal::Buffers,  Legal::Memory,      Legal::Atomics,
    Legal::Intrinsics, Legal::Pointers, Legal::Variables,   Legal::Aggregates,
    Legal::Vectors,    Legal::Integers, Legal::Instructions};

} // namespace shaderopt

#endif // SHADEROPT_IR_LEGAL_H
