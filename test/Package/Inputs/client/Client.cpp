//===- Client.cpp - A user of the C++ interface ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates a file to standard output.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Translate.h"
#include "llvm/Support/raw_ostream.h"

int main(int, char **Argv) {
  const llvm::ExitOnError Check("client: ");
  const shaderopt::Translation Result =
      Check(shaderopt::translate(Check(shaderopt::readFile(Argv[1])), {}));
  llvm::outs().write(Result.Output.data(), Result.Output.size());
}
