//===- DebugLines.h - Source lines of DXIL ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the locations of DXIL's debug information into those of the IR.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_DEBUGLINES_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_DEBUGLINES_H

#include "Bitcode.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class DIFile;
} // namespace llvm

namespace shaderopt {
class ShaderBuilder;
} // namespace shaderopt

namespace shaderopt::dxil {

class DebugLines {
public:
  explicit DebugLines(const bc::Module &Source) : Source(Source) {}

  /// Gives the instructions that \p B builds next the location of \p I. Without
  /// debug information, that is its line in the listing.
  void setPlace(ShaderBuilder &B, const bc::Instruction &I);

private:
  llvm::DIFile *getFile(llvm::LLVMContext &C, bc::NodeID ID);

  const bc::Module &Source;
  llvm::DenseMap<uint64_t, llvm::DIFile *> Files;
};

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_DEBUGLINES_H
