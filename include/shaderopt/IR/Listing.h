//===- Listing.h - Lines of a listing ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives source locations to an input that has no debug information. The source
/// file is then the text of the input, or its disassembly.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_LISTING_H
#define SHADEROPT_IR_LISTING_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/DebugLoc.h"
#include <vector>

namespace llvm {
class DIFile;
class Function;
class LLVMContext;
class Module;
} // namespace llvm

namespace shaderopt {

class Listing {
public:
  Listing(llvm::LLVMContext &C, StringRef Name, StringRef Text,
          const InstructionStarts &Starts);

  /// The location of the input's instruction \p Number, for code in \p F. It
  /// has line 0 if the listing lacks that instruction.
  llvm::DebugLoc getLocation(llvm::Function &F, size_t Number) const;

  /// Gives each instruction of \p M its line, if this is the text of \p M.
  void locateAll(llvm::Module &M) const;

private:
  llvm::DIFile *File;
  std::vector<unsigned> Lines;
};

} // namespace shaderopt

#endif // SHADEROPT_IR_LISTING_H
