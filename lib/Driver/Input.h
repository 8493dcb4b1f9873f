//===- Input.h - What an input is -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds an input's format from its content, and brings it into the form that a
/// front end reads.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_INPUT_H
#define SHADEROPT_LIB_DRIVER_INPUT_H

#include "shaderopt/Driver/Options.h"
#include "shaderopt/Support/InstructionStarts.h"

namespace shaderopt {

class Frontend;

/// An input whose format is known, with any assembly text assembled.
class Input {
public:
  /// \p Bytes must outlive the result.
  static Expected<Input> open(ArrayRef<uint8_t> Bytes,
                              const TranslateOptions &Options);

  /// Null for shader IR.
  const Frontend *getFrontend() const { return Reader; }

  /// Never InputFormat::Asm: assembly has the format of its bytecode.
  InputFormat getFormat() const { return Format; }

  /// Whether the user gave text.
  bool isText() const { return IsText; }

  /// Whether the shader was taken out of a larger file.
  bool isExtracted() const { return IsExtracted; }
  /// Bytecode, bitcode, or the UTF-8 text of shader IR.
  ArrayRef<uint8_t> getBytes() const {
    return IsText || IsExtracted ? Converted : Original;
  }
  ArrayRef<std::string> getWarnings() const { return Warnings; }
  /// With `-g`, the assembly text and its instructions, if the assembler has
  /// told where they start.
  StringRef getAssembly() const { return Assembly; }
  const InstructionStarts &getStarts() const { return Starts; }

private:
  explicit Input(ArrayRef<uint8_t> Bytes) : Original(Bytes) {}

  Error identify(std::optional<InputFormat> From,
                 const TranslateOptions &Options);
  Error identifyText(StringRef Text, std::optional<InputFormat> From,
                     const TranslateOptions &Options);
  Error assemble(StringRef Text, const TranslateOptions &Options);
  Error setFormat(InputFormat NewFormat);
  Error identifyBytecode(InputFormat Recognized,
                         const TranslateOptions &Options);
  Error extract(std::optional<InputFormat> From);

  ArrayRef<uint8_t> Original;
  SmallVector<uint8_t, 0> Converted;
  std::string Assembly;
  InstructionStarts Starts;
  const Frontend *Reader = nullptr;
  InputFormat Format = InputFormat::LLVM;
  bool IsText = false;
  bool IsExtracted = false;
  std::vector<std::string> Warnings;
};

/// Gives \p Bytes as UTF-8 with LF for line ends, or nothing if they are not
/// text. Windows tools write byte-order marks and UTF-16, and end files with
/// NUL or Control-Z.
std::optional<std::string> decodeText(ArrayRef<uint8_t> Bytes);

/// The bytecode that \p Target assembles text into, if it is such a target.
std::optional<InputFormat> getAssembledFormat(OutputFormat Target);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_INPUT_H
