//===- shader-opt.cpp - The shader translator -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines `main` of shader-opt, a thin client of the library that reads files,
/// translates them and writes files.
///
//===----------------------------------------------------------------------===//

#include "Batch.h"
#include "Bench.h"
#include "BitcodeProcess.h"
#include "CommandLine.h"
#include "Observers.h"
#include "shaderopt/Driver/PassRegistry.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace shaderopt::tool;

/// Opens each standard descriptor that is closed, since a file would otherwise
/// get its number and receive what was meant for the stream. Reading a closed
/// input and writing a closed output still fail.
static void occupyStandardDescriptors() {
  // `open` gives the lowest free number, so the order matters.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0)
    open("/dev/null", O_WRONLY);
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
    open("/dev/full", O_RDONLY);
  if (fcntl(STDERR_FILENO, F_GETFD) < 0)
    open("/dev/null", O_WRONLY);
}

static ExitStatus run(int Argc, char **Argv) {
  const std::optional<Invocation> Work = parseCommandLine(Argc, Argv);
  if (!Work)
    return WrongUsage;
  if (Work->PrintsPipeline) {
    if (llvm::Error E = shaderopt::printPipeline(llvm::outs(), Work->Options)) {
      llvm::WithColor::error(llvm::errs(), "shader-opt")
          << toString(std::move(E)) << '\n';
      return WrongUsage;
    }
    llvm::outs() << '\n';
    return Success;
  }
  if (Work->PrintsPasses) {
    shaderopt::printPassNames(llvm::outs());
    return Success;
  }
  const ExitStatus Status =
      Work->BenchRuns ? benchFiles(*Work) : translateFiles(*Work);
  if (!Work->Watching)
    return Status;
  if (Status == Success)
    Work->Watching->warnOfIdleOptions();
  if (llvm::Error E = Work->Watching->finish()) {
    llvm::WithColor::error(llvm::errs(), "shader-opt")
        << toString(std::move(E)) << '\n';
    return Refused;
  }
  return Status;
}

int main(int Argc, char **Argv) {
  occupyStandardDescriptors();
  // This process expects to crash, and needs none of LLVM's reports of that.
  if (Argc == 2 && Argv[1] == BitcodeProcessArgument)
    return runBitcodeProcess();

  const llvm::InitLLVM Init(Argc, Argv);
  llvm::setBugReportMsg("This is a bug in shader-opt. Please report it, with "
                        "the input and the text below.\n");
  // Past a limit on file sizes, a write should fail as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  ExitStatus Status = run(Argc, Argv);

  // LLVM treats a stream's error as fatal if it is still set at exit. A message
  // that could not be printed does not change what became of the files.
  llvm::outs().flush();
  if (const std::error_code EC = llvm::outs().error()) {
    llvm::WithColor::error(llvm::errs(), "shader-opt")
        << "cannot write to standard output: " << EC.message() << '\n';
    Status = Refused;
  }
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return Status;
}
