//===- D3DBC.h - Shader models 1 to 3 ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the front end for Direct3D 8 and 9 shader tokens: vs_1_1 to vs_3_0
/// and ps_1_0 to ps_3_0.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3DBC_H
#define SHADEROPT_FRONTENDS_D3DBC_H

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

namespace shaderopt::d3dbc {

/// What a product of zero and an infinity or a NaN is.
enum class FloatMode : uint8_t {
  Strict, ///< Zero, as on Direct3D 9 hardware.
  Fast,   ///< NaN, as in IEEE 754, which needs no test.
};

struct Options {
  FloatMode Floats = FloatMode::Strict;
  /// Whether a vertex shader of any profile has the constants of software
  /// vertex processing.
  bool SoftwareVertices = false;
};

/// What is known of the pipeline around a shader.
struct Surroundings {
  /// The neighbouring stages, each as it is lowered alone, or null.
  const Interface *Prev = nullptr;
  const Interface *Next = nullptr;
  /// Whether to guess what a neighbour that is null would say.
  bool Unlinked = false;
  /// A bit for each sampler whose dimension or comparison is pipeline state,
  /// and which is therefore read with `sample.open`.
  uint16_t OpenSamplers = 0;
};

/// Whether \p Bytes start with a version token.
bool recognize(ArrayRef<uint8_t> Bytes);

/// The version tokens of all profiles.
SmallVector<uint32_t> getVersionTokens();

/// Finds the end of the shader that starts \p Bytes.
Extent measure(ArrayRef<uint8_t> Bytes);

/// Decodes the instructions, without translating them.
Error checkSyntax(ArrayRef<uint8_t> Bytes);

/// Whether \p Text starts with a profile of shader model 1 to 3.
bool recognizeText(StringRef Text);

/// Translates the shader into \p B's empty module and describes it in \p IF.
Error lower(ArrayRef<uint8_t> Bytes, const Options &Opts, ShaderBuilder &B,
            Interface &IF, const Surroundings &Around = {});

/// Prints a listing that assembles to the same instruction tokens.
Error disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                  InstructionStarts *Starts = nullptr);

/// Appends the tokens of the listing \p Text to \p Out. They get the comments
/// of the shader \p Original, unless that is empty.
Error assemble(StringRef Text, ArrayRef<uint8_t> Original,
               SmallVectorImpl<uint8_t> &Out,
               std::vector<std::string> &Warnings,
               InstructionStarts *Starts = nullptr);

/// Lists what the shader declares.
Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_FRONTENDS_D3DBC_H
