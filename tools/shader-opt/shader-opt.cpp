//===- shader-opt.cpp - The shader translator -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A thin client of the library: it reads files, calls translate and writes
/// files.
///
//===----------------------------------------------------------------------===//

#include "Batch.h"
#include "Bench.h"
#include "CommandLine.h"
#include "shaderopt/Driver/PassRegistry.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <csignal>

using namespace shaderopt::tool;

int main(int Argc, char **Argv) {
  const llvm::InitLLVM Init(Argc, Argv);
  llvm::setBugReportMsg("This is a bug in shader-opt. Please report it, with "
                        "the input and the text below.\n");
  // Past a limit on file sizes, a write should fail as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const std::optional<Invocation> Work = parseCommandLine(Argc, Argv);
  if (!Work)
    return WrongUsage;
  if (Work->PrintsPasses) {
    shaderopt::printPassNames(llvm::outs());
    return Success;
  }
  return Work->BenchRuns ? benchFiles(*Work) : translateFiles(*Work);
}
