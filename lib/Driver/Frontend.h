//===- Frontend.h - A front end, as the driver sees it ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the interface through which the driver runs a front end. Each file
/// of Frontends/ implements it for one.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_FRONTEND_H
#define SHADEROPT_LIB_DRIVER_FRONTEND_H

#include "Component.h"
#include "shaderopt/Frontends/Extent.h"
#include "shaderopt/Support/InstructionStarts.h"

namespace shaderopt {

class ShaderBuilder;
struct ShaderScan;

class Frontend : public Component {
public:
  /// Whether \p Bytes are this front end's bytecode, be it damaged or not.
  virtual bool recognize(ArrayRef<uint8_t> Bytes) const = 0;

  /// The little-endian words by which its shaders are found inside other files.
  virtual SmallVector<uint32_t> getMagicNumbers() const { return {}; }
  /// Finds the end of the shader in \p Bytes, which start with such a word.
  virtual Extent measure(ArrayRef<uint8_t> Bytes) const { return {}; }
  /// Parses a shader that `measure` has found, without translating it.
  virtual Error checkSyntax(ArrayRef<uint8_t> Bytes) const {
    return Error::success();
  }

  /// Whether \p Text is this front end's assembly. Text is UTF-8, with no
  /// byte-order mark.
  virtual bool recognizeText(StringRef Text) const { return false; }

  /// Assembles, and warns of what the text says only in part.
  virtual Error assemble(StringRef Text, const TranslateOptions &Options,
                         SmallVectorImpl<uint8_t> &Out,
                         std::vector<std::string> &Warnings,
                         InstructionStarts *Starts) const = 0;

  /// Lists where the code of \p Bytes, which `assemble` has made, contradicts
  /// their declarations.
  virtual Error checkCounts(ArrayRef<uint8_t> Bytes,
                            std::vector<std::string> &Findings) const {
    return Error::success();
  }

  virtual Error disassemble(ArrayRef<uint8_t> Bytes,
                            const TranslateOptions &Options, raw_ostream &OS,
                            InstructionStarts *Starts) const = 0;

  virtual Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) const;

  /// The shaders that \p Bytes hold as `--entry` names them, in a format whose
  /// modules a target can join again.
  virtual std::vector<std::string>
  listEntryPoints(ArrayRef<uint8_t> Bytes) const {
    return {};
  }

  /// Fills the builder's empty module and its interface.
  virtual Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
                      Interface &IF) const;
};

const Frontend &getD3DBCFrontend();
const Frontend &getDXBCFrontend();
const Frontend &getDXILFrontend();
const Frontend &getMaxwellFrontend();
const Frontend &getSPIRVFrontend();

struct BuiltFrontend {
  InputFormat Format;
  const Frontend &(*Get)();
};

/// The front ends in this build.
SmallVector<BuiltFrontend, 8> getBuiltFrontends();

Expected<const Frontend &> findFrontend(InputFormat Format);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_FRONTEND_H
