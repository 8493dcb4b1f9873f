//===- LineWriter.h - Source lines ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes `OpLine` for the locations of instructions, and each source file with
/// its text.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_LINEWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_LINEWRITER_H

#include "WriterContext.h"

namespace llvm {
class DIFile;
class DILocation;
} // namespace llvm

namespace shaderopt::spirv::writer {

class LineWriter {
public:
  explicit LineWriter(WriterContext &W) : W(W) {}

  /// Forgets the current line, since an OpLine applies only up to the end of
  /// its block.
  void startBlock() {
    Current = nullptr;
    End = 0;
  }
  /// Writes the OpLine of \p I. Call this before writing \p I itself.
  void write(const llvm::Instruction &I) {
    if (I.getDebugLoc() && I.getDebugLoc().get() != Current)
      write(*I.getDebugLoc().get());
  }

private:
  void write(const llvm::DILocation &Place);
  Id getFile(const llvm::DIFile &File);

  WriterContext &W;
  const llvm::DILocation *Current = nullptr;
  /// The position after the last OpLine of this block.
  size_t End = 0;
  llvm::SmallDenseMap<const llvm::DIFile *, Id> Files;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_LINEWRITER_H
