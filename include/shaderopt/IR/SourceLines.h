//===- SourceLines.h - Source locations -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates the `!dbg` locations that record where an instruction comes from,
/// and adds them to errors. A module gets debug information only when the first
/// location is created.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_SOURCELINES_H
#define SHADEROPT_IR_SOURCELINES_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/DebugLoc.h"
#include <optional>

namespace llvm {
class DIFile;
class Function;
class LLVMContext;
class Module;
class Value;
} // namespace llvm

namespace shaderopt {

/// A source file. Targets embed \p Text, so that a debugger can show it.
llvm::DIFile *getSourceFile(llvm::LLVMContext &C, StringRef Name,
                            std::optional<StringRef> Text = std::nullopt);

/// A location in \p File, for an instruction of \p F. Lines and columns count
/// from 1, and column 0 is the whole line.
llvm::DebugLoc getSourceLocation(llvm::Function &F, llvm::DIFile *File,
                                 unsigned Line, unsigned Column = 0);

/// Gives code that has no counterpart in the source, such as a prologue or an
/// added branch, the location of the nearest instruction that has one. Without
/// any location, this does nothing.
void completeLocations(llvm::Function &F);
void completeLocations(llvm::Module &M);

/// Adds the source location of \p V to \p Cause, or else that of a user of
/// \p V: "... (at a.hlsl:12:5: 'x = t.Load(p);')". Without a location, or if
/// \p Cause has a line already, it is unchanged.
Error atSourceOf(const llvm::Value &V, Error Cause);

} // namespace shaderopt

#endif // SHADEROPT_IR_SOURCELINES_H
