//===- BitcodeProcess.cpp - Reading foreign bitcode -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Starts and implements the second process that reads foreign bitcode. It is a
/// new run of the program, because a bare `fork` could inherit a lock that
/// another thread holds.
///
//===----------------------------------------------------------------------===//

#include "BitcodeProcess.h"
#include "shaderopt/Driver/ForeignBitcode.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Files.h"
#include "shaderopt/Support/Guard.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <sys/resource.h>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

Error tool::checkForeignBitcode(std::vector<uint8_t> &Bytes) {
  if (!isForeignBitcode(Bytes))
    return Error::success();
  ScratchFile Given, Answer;
  if (Error E = Given.create("bc", toStringRef(ArrayRef(Bytes))))
    return E;
  if (Error E = Answer.create("bc"))
    return E;

  const std::string Tool = sys::fs::getMainExecutable(
      "shader-opt", reinterpret_cast<void *>(&runBitcodeProcess));
  std::string Problem;
  bool DidNotStart = false;
  const int Status = sys::ExecuteAndWait(
      Tool, {Tool, BitcodeProcessArgument}, /*Env=*/std::nullopt,
      /*Redirects=*/{Given.path(), Answer.path(), StringRef()},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Problem, &DidNotStart);
  if (DidNotStart)
    return makeError("cannot start the process that reads bitcode without a "
                     "checksum: {0}",
                     Problem);
  const std::string Content = Answer.read();
  if (Status == Success) {
    Bytes.assign(Content.begin(), Content.end());
    return Error::success();
  }
  if (Status == Refused && !Content.empty())
    return createStringError(Content);
  return makeError("the bitcode is damaged: LLVM's reader did not survive it");
}

static void lowerLimit(int Resource, rlim_t Most) {
  rlimit Limit = {};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Limit.rlim_cur, Most);
  setrlimit(Resource, &Limit);
}

/// A damaged count can make the reader allocate or loop without end. These
/// limits are many times what sound bitcode of \p Size bytes takes.
static void limitResources(size_t Size) {
  const rlim_t Megabytes = Size >> 20;
  lowerLimit(RLIMIT_CPU, 10 * (Megabytes + 1));
  // The sanitizer's shadow memory alone is past any such limit.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    lowerLimit(RLIMIT_DATA, (Megabytes + 1) << 30);
}

static Error copyBitcode(SmallVectorImpl<char> &Copy) {
  Expected<std::vector<uint8_t>> Bytes =
      readUpToLimit(sys::fs::getStdinHandle());
  if (!Bytes)
    return Bytes.takeError();
  limitResources(Bytes->size());
  return rewriteWithChecksum(*Bytes, Copy);
}

ExitStatus tool::runBitcodeProcess() {
  sys::Process::PreventCoreFiles();
  SmallString<0> Copy;
  if (Error E = guard([&] { return copyBitcode(Copy); })) {
    if (E.isA<FatalError>())
      outs() << "the bitcode is damaged: ";
    outs() << toString(std::move(E));
    return Refused;
  }
  outs() << Copy;
  return Success;
}
