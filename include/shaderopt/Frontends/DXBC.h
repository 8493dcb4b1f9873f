//===- DXBC.h - Shader models 4.0 to 5.1 ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The front end for DXBC, the token stream that fxc makes for Direct3D 10 to
/// 12.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_DXBC_H
#define SHADEROPT_FRONTENDS_DXBC_H

#include "shaderopt/Support/LLVM.h"
#include <string>
#include <vector>

namespace shaderopt {
struct Interface;
struct ShaderScan;
class ShaderBuilder;
} // namespace shaderopt

namespace shaderopt::dxbc {

/// Whether \p Bytes are a container, be it damaged or empty, without DXIL.
bool recognize(ArrayRef<uint8_t> Bytes);

/// Whether the first statement of \p Text is a profile from 4.0 to 5.1.
bool recognizeText(StringRef Text);

/// Translates the container \p Bytes into \p B's empty module and \p IF.
Error lower(ArrayRef<uint8_t> Bytes, ShaderBuilder &B, Interface &IF);

/// Prints the listing of the container \p Bytes, in fxc's syntax.
Error disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS);

/// Replaces \p Out with the container for the listing \p Text.
Error assemble(StringRef Text, SmallVectorImpl<uint8_t> &Out);

/// Warns where the code goes past a count that it declares, such as
/// `dcl_temps`.
Error checkCounts(ArrayRef<uint8_t> Bytes, std::vector<std::string> &Warnings);

/// Lists what the shader declares.
Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_FRONTENDS_DXBC_H
