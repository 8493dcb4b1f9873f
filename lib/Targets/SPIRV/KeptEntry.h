//===- KeptEntry.h - Repeats entry points -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Repeats what the kept SPIR-V says of the whole module and of each entry
/// point.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_KEPTENTRY_H
#define SHADEROPT_LIB_TARGETS_SPIRV_KEPTENTRY_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

/// Lets \p W copy declarations from \p Source, which must outlive \p W.
/// Declares those that a host or a debugger sees even if no code uses them.
void startKeeping(WriterContext &W, const Binary &Source);

/// The OpEntryPoint of the kept SPIR-V that has become \p Entry, if any.
const ParsedInstruction *findKeptEntry(WriterContext &W,
                                       const EntryPoint &Entry);

/// Repeats the modes of \p Entry, and the variables that it lists.
void repeatEntry(WriterContext &W, const ParsedInstruction &Entry, Id Function);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_KEPTENTRY_H
