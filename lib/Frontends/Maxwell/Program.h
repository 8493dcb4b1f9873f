//===- Program.h - Code and what surrounds it -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes a Maxwell program out of whichever wrapper it came in.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_PROGRAM_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_PROGRAM_H

#include "ProgramHeader.h"
#include "shaderopt/IR/MaxwellOps.h"
#include "shaderopt/Support/ByteReader.h"

namespace shaderopt::maxwell {

enum class Wrapper : uint8_t { None, DKSH, Cubin };

/// Code beyond this is out of every branch's reach, and is ignored.
constexpr size_t MaxCodeSize = 1 << 24;

/// The bytes of Program::PixelModes.
enum PixelMode : uint32_t {
  EarlyTests = 0xff00,
  PostDepthCoverage = 0xff0000,
  PerSample = 0xff000000,
};

/// Views of the input, and what its wrapper says.
struct Program {
  maxwell::Wrapper Wrapper = Wrapper::None;
  /// Absent for the compute stage.
  std::optional<ProgramHeader> Header;
  /// May go on past the program's end.
  ArrayRef<uint8_t> Code;
  std::array<std::optional<ArrayRef<uint8_t>>, NumBanks> Banks;

  /// Whether a loader is still to fill in parts of the code or the banks.
  bool HasRelocations = false;

  /// Zeros if it is not known.
  std::array<uint32_t, 3> WorkgroupSize = {};
  uint32_t SharedBytes = 0;
  uint32_t LocalBytes = 0;
  /// A DKSH file's word for the domain stage.
  uint32_t Tessellation = 0;
  /// Its word for the pixel stage, of which each byte is a switch.
  uint32_t PixelModes = 0;

  Stage getStage() const {
    return Header ? *Header->getStage() : Stage::Compute;
  }
};

inline bool isPassthrough(const Program &P) {
  return P.getStage() == Stage::Geometry &&
         (*P.Header)[ProgramHeader::Passthrough];
}

/// \p IsCompute says that an input in no wrapper has no header.
Expected<Program> readProgram(ArrayRef<uint8_t> Bytes, bool IsCompute);

/// Reads a header and the code after it into \p P.
Error readHeaderAndCode(const ByteReader &In, Program &P);
void writeHeaderAndCode(const Program &P, SmallVectorImpl<uint8_t> &Out);

bool isDKSH(ArrayRef<uint8_t> Bytes);
Expected<Program> readDKSH(const ByteReader &In);
void writeDKSH(const Program &P, SmallVectorImpl<uint8_t> &Out);

bool isCubin(ArrayRef<uint8_t> Bytes);
Expected<Program> readCubin(const ByteReader &In);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_PROGRAM_H
