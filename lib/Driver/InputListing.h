//===- InputListing.h - The listing for -g ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes the listing whose lines `-g` gives to an input: the input's own text,
/// or else its disassembly.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_INPUTLISTING_H
#define SHADEROPT_LIB_DRIVER_INPUTLISTING_H

#include "shaderopt/IR/Listing.h"
#include <optional>

namespace shaderopt {

class Input;
struct TranslateOptions;

/// For an input of a front end. If it cannot be disassembled, this warns and
/// gives nothing.
std::optional<Listing> makeListing(const Input &In,
                                   const TranslateOptions &Options,
                                   llvm::LLVMContext &Context);

/// Gives \p M, which is the shader IR \p In, the lines of its text, unless it
/// has debug information. \p Starts are from parsing \p In, if it is text.
void addListingLines(llvm::Module &M, const Input &In,
                     const TranslateOptions &Options, InstructionStarts Starts);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_INPUTLISTING_H
