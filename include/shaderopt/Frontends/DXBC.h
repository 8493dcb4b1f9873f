//===- DXBC.h - Shader models 4.0 to 5.1 ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the front end for DXBC, the token stream that fxc emits for
/// Direct3D 10 to 12.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_DXBC_H
#define SHADEROPT_FRONTENDS_DXBC_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"
#include <string>
#include <vector>

namespace shaderopt {
struct Extent;
struct Interface;
struct ShaderScan;
class ShaderBuilder;
} // namespace shaderopt

namespace shaderopt::dxbc {

/// Whether \p Bytes are a container without DXIL, even a damaged or empty one.
bool recognize(ArrayRef<uint8_t> Bytes);

/// Finds the end of the shader that starts \p Bytes.
Extent measure(ArrayRef<uint8_t> Bytes);

/// Decodes the instructions, without translating them.
Error checkSyntax(ArrayRef<uint8_t> Bytes);

/// Whether the first statement of \p Text is a profile from 4.0 to 5.1.
bool recognizeText(StringRef Text);

/// Translates the container \p Bytes into \p B's empty module and \p IF.
Error lower(ArrayRef<uint8_t> Bytes, ShaderBuilder &B, Interface &IF);

/// Prints the listing of the container \p Bytes, in fxc's syntax.
Error disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                  InstructionStarts *Starts = nullptr);

/// Replaces \p Out with the container for \p Text, which is a listing of fxc's
/// or RenderDoc's. What the listing does not say comes from the container
/// \p Original, unless that is empty.
Error assemble(StringRef Text, ArrayRef<uint8_t> Original,
               SmallVectorImpl<uint8_t> &Out,
               std::vector<std::string> &Warnings,
               InstructionStarts *Starts = nullptr);

/// Lists where the code contradicts its declarations, as by going past
/// `dcl_temps`.
Error checkCounts(ArrayRef<uint8_t> Bytes, std::vector<std::string> &Findings);

/// Lists what the shader declares.
Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_FRONTENDS_DXBC_H
