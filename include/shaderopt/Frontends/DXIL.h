//===- DXIL.h - The DXIL front end ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads shader models 6.0 to 6.9: a container with a DXIL part, bare bitcode,
/// or LLVM text.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_DXIL_H
#define SHADEROPT_FRONTENDS_DXIL_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"

namespace shaderopt {
struct Extent;
struct Interface;
struct ShaderScan;
class ShaderBuilder;
} // namespace shaderopt

namespace shaderopt::dxil {

/// Whether \p Bytes are a container with a `DXIL` or `ILDB` part, or bitcode
/// whose target triple is DXIL's.
bool recognize(ArrayRef<uint8_t> Bytes);

/// Finds the end of the container that starts \p Bytes.
Extent measure(ArrayRef<uint8_t> Bytes);

/// Reads the bitcode, without translating it.
Error checkSyntax(ArrayRef<uint8_t> Bytes);

/// Whether \p Text is LLVM IR whose target triple is DXIL's.
bool recognizeText(StringRef Text);

struct Options {
  /// The shader to lower. If this is empty, all of a library are lowered.
  StringRef Entry;
  /// Whether a module that is no library may have another name than `Entry`.
  bool EntryOnlyForLibraries = false;
  /// Whether a library's shaders of other stages are left out if it has ray
  /// tracing shaders, as a ray tracing pipeline leaves them out.
  bool AssumesRayPipeline = false;
  /// Asks for the names of the `STAT` part and the members of constant buffers,
  /// which take a second module to read.
  bool WantsNames = false;
  /// Asks for the lines of the debug information, and so prefers `ILDB`.
  bool WantsLines = false;
};

/// Fills an empty, initialised module and its interface.
Error lower(ArrayRef<uint8_t> Bytes, const Options &Opts, ShaderBuilder &B,
            Interface &IF);

/// Prints the module as LLVM text, without its debug information.
Error disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                  InstructionStarts *Starts = nullptr);

/// Turns LLVM text into bare bitcode. Only this front end reads the result: it
/// is in today's format, not that of LLVM 3.7. With \p Starts, it keeps
/// debug information.
Error assemble(StringRef Text, SmallVectorImpl<uint8_t> &Out,
               InstructionStarts *Starts = nullptr);

/// Lists what the shader declares.
Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out);

} // namespace shaderopt::dxil

#endif // SHADEROPT_FRONTENDS_DXIL_H
