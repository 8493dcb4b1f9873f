//===- FloatText.h - Floats as text -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and parses floating-point numbers so that every bit survives,
/// whatever locale the host has set.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_FLOATTEXT_H
#define SHADEROPT_SUPPORT_FLOATTEXT_H

#include "shaderopt/Support/LLVM.h"
#include <optional>

namespace shaderopt {

/// Prints the shortest decimal that reads back as \p Bits, always with a point
/// or an exponent: `1.0`, `-0.0`, `1e-45`. With \p Decimals, that many are
/// printed if they read back too, as in fxc's `0.500000`. Infinities and NaNs
/// are printed as bit patterns: `0x7f800000`.
void printFloat(raw_ostream &OS, uint32_t Bits, unsigned Decimals = 0);
void printDouble(raw_ostream &OS, uint64_t Bits, unsigned Decimals = 0);

/// The bits of the float nearest to \p Text, which may be a decimal or whole
/// number with an optional sign and `f` suffix, `inf`, `nan`, or a Windows
/// spelling such as `1.#INF00`. `0x` starts a bit pattern, not a value.
std::optional<uint32_t> parseFloat(StringRef Text);
std::optional<uint64_t> parseDouble(StringRef Text);

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_FLOATTEXT_H
