//===- Maxwell.h - The Maxwell front end ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the machine code of NVIDIA's Maxwell GPUs (SM 5.0 to 5.3): bare,
/// behind a program header, in a DKSH file or in a cubin. docs/maxwell.md is
/// the manual.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_MAXWELL_H
#define SHADEROPT_FRONTENDS_MAXWELL_H

#include "shaderopt/IR/MaxwellHost.h"
#include "shaderopt/Support/InstructionStarts.h"
#include <array>

namespace shaderopt {
struct Extent;
struct Interface;
class ShaderBuilder;
} // namespace shaderopt

namespace shaderopt::maxwell {

struct Options {
  /// Whether an input in no container is a compute shader, and so has no
  /// program header.
  bool IsCompute = false;
  /// The vertex program that runs before the input, if they are a pair.
  std::optional<std::vector<uint8_t>> VertexA;
  maxwell::Host Host;
};

/// The stages before and after a program, where they are known.
struct AdjacentStages {
  const Interface *Prev = nullptr, *Next = nullptr;
};

/// Whether \p Bytes are a DKSH file or a cubin. Bare code has no signature.
bool recognize(ArrayRef<uint8_t> Bytes);
bool recognizeText(StringRef Text);

constexpr std::array<char, 4> DKSHMagic = {'D', 'K', 'S', 'H'};
/// Finds the end of the DKSH file that starts \p Bytes.
Extent measureDKSH(ArrayRef<uint8_t> Bytes);
/// Reads its headers, without decoding the code.
Error checkDKSH(ArrayRef<uint8_t> Bytes);

/// Fills an empty, initialised module. The result has `maxwell.*` operations,
/// for the passes of Transforms/Maxwell to replace.
Error lower(ArrayRef<uint8_t> Bytes, const Options &Opts, ShaderBuilder &B,
            Interface &IF, AdjacentStages Around = {});

/// Prints the code in nvdisasm's syntax, after directives for what surrounds
/// it.
Error disassemble(ArrayRef<uint8_t> Bytes, const Options &Opts, raw_ostream &OS,
                  InstructionStarts *Starts = nullptr);

/// Gives a DKSH file if \p Text has `.dksh` or is for the compute stage, a
/// header and code if it has another `.stage`, and otherwise code alone.
Error assemble(StringRef Text, SmallVectorImpl<uint8_t> &Out,
               InstructionStarts *Starts = nullptr);

/// Lists where assembled code uses memory or a generic attribute that its
/// header or its DKSH record does not declare.
Error checkCounts(ArrayRef<uint8_t> Bytes, std::vector<std::string> &Findings);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_FRONTENDS_MAXWELL_H
