//===- BitcodeProcess.h - Reading foreign bitcode ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads bitcode without our checksum, such as `opt` writes, in a second
/// process, since LLVM's reader can crash on a damaged file. That process
/// returns a verified copy with a checksum.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_BITCODEPROCESS_H
#define SHADEROPT_TOOLS_SHADER_OPT_BITCODEPROCESS_H

#include "CommandLine.h"

namespace shaderopt::tool {

/// The only argument of the second process.
constexpr llvm::StringLiteral BitcodeProcessArgument = "--add-bitcode-checksum";

/// If \p Bytes are bitcode without a checksum, replaces them with such a copy.
Error checkForeignBitcode(std::vector<uint8_t> &Bytes);

/// The second process. It reads standard input, and writes either the copy or
/// the reason for a refusal to standard output.
ExitStatus runBitcodeProcess();

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_BITCODEPROCESS_H
