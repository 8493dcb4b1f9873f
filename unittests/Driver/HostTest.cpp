//===- HostTest.cpp - The library within a host program -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The host's floating-point environment, LLVM's fatal errors, and memory that
/// runs out.
///
//===----------------------------------------------------------------------===//

#include "shaderopt-c/ShaderOpt.h"
#include "shaderopt/Driver/Translate.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Process.h"
#include "gmock/gmock.h"
#include <fstream>
#include <sys/resource.h>

using namespace llvm;
using namespace shaderopt;
using testing::HasSubstr;

/// Folding these constants rounds, overflows and divides by zero.
static constexpr StringLiteral Constants = "ps_3_0\n"
                                           "def c0, 0.3, 3.3, 0, 1000\n"
                                           "exp r0.x, c0.x\n"
                                           "log r0.y, c0.y\n"
                                           "rsq r0.z, c0.z\n"
                                           "exp r0.w, c0.w\n"
                                           "mov oC0, r0\n";

static ArrayRef<uint8_t> getInput() { return arrayRefFromStringRef(Constants); }

static std::string getOutput(Expected<Translation> Result) {
  if (!Result)
    return "error: " + toString(Result.takeError());
  return {Result->Output.begin(), Result->Output.end()};
}

static std::string translateInSteps(const TranslateOptions &Options) {
  LLVMContext Context;
  std::vector<std::string> Warnings;
  const std::unique_ptr<Module> M =
      cantFail(readShader(getInput(), Context, Options, Warnings));
  cantFail(optimizeShader(*M, Options, Warnings));
  return getOutput(writeShader(*M, Options));
}

TEST(Host, TheFloatEnvironmentChangesNothingAndIsRestored) {
  TranslateOptions Options;
  Options.Passes = "instcombine";
  int Seen = -1;
  Options.ExtendPassBuilder = [&](PassBuilder &) { Seen = std::fegetround(); };
  const std::string Expected = getOutput(translate(getInput(), Options));

  const scope_exit Reset([] { std::fesetenv(FE_DFL_ENV); });
  constexpr int Traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_INEXACT;
  for (const int Mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::feclearexcept(FE_ALL_EXCEPT);
    std::fesetround(Mode);
    feenableexcept(Traps);
    EXPECT_EQ(getOutput(translate(getInput(), Options)), Expected);
    EXPECT_EQ(translateInSteps(Options), Expected);
    EXPECT_EQ(Seen, FE_TONEAREST);
    EXPECT_EQ(std::fegetround(), Mode);
    EXPECT_EQ(fegetexcept(), Traps);
    EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
  }
}

// An interruption loses memory, and the sanitizer's allocator cannot be capped.
#if !LLVM_ADDRESS_SANITIZER_BUILD

TEST(Host, AFatalErrorIsAValueAndTheTranslatorGoesOn) {
  Translator Engine;
  const std::string Expected = getOutput(Engine.translate(getInput(), {}));
  TranslateOptions Failing;
  Failing.Passes = "sroa";
  Failing.ExtendPassBuilder = [](PassBuilder &) { report_fatal_error("why"); };
  EXPECT_EQ(getOutput(Engine.translate(getInput(), Failing)),
            "error: LLVM cannot go on: why");
  EXPECT_EQ(getOutput(Engine.translate(getInput(), {})), Expected);
}

TEST(Host, TheHostsOwnFatalErrorsStayFatal) {
  EXPECT_EXIT(reportFatalUsageError("mine"), testing::ExitedWithCode(1),
              "LLVM ERROR: mine");
}

/// Lets the process allocate only \p Room more bytes.
static void capMemory(size_t Room) {
  void *volatile Kept = Room ? std::malloc(Room) : nullptr;
  size_t Pages = 0;
  std::ifstream("/proc/self/statm") >> Pages;
  rlimit Limit = {};
  getrlimit(RLIMIT_AS, &Limit);
  Limit.rlim_cur = Pages * sys::Process::getPageSizeEstimate();
  setrlimit(RLIMIT_AS, &Limit);
  // Earlier tests have left free memory in the heap.
  for (const size_t Size : {4096, 256, 16})
    for (void *volatile Block = std::malloc(Size); Block;)
      Block = std::malloc(Size);
  std::free(Kept);
}

[[noreturn]] static void translateWithin(size_t Room, StringRef Input) {
  capMemory(Room);
  ShaderOptOptions *Options = ShaderOptCreateOptions();
  ShaderOptSetOption(Options, "O2", nullptr);
  ShaderOptAddFile(Options, "file", Constants.data(), Constants.size());
  ShaderOptTranslator *Engine = ShaderOptCreateTranslator();
  ShaderOptResult *Result =
      ShaderOptTranslate(Engine, Options, Input.data(), Input.size());
  const char *Problem = ShaderOptGetError(Result);
  std::fputs(Problem ? Problem : "translated", stderr);
  ShaderOptDisposeResult(Result);
  ShaderOptDisposeTranslator(Engine);
  ShaderOptDisposeOptions(Options);
  std::_Exit(0);
}

TEST(Host, RunningOutOfMemoryAtAnyPointIsAnError) {
  EXPECT_EXIT(translateWithin(0, Constants), testing::ExitedWithCode(0),
              "^out of memory$");
  for (size_t Room = 4 << 10; Room < 256 << 10; Room += 12 << 10)
    EXPECT_EXIT(translateWithin(Room, Constants), testing::ExitedWithCode(0),
                "^(out of memory.*|translated)$");
}

TEST(Host, ALargeInputIsRefusedBeforeMemoryRunsOut) {
  std::string Long = Constants.str();
  for (unsigned I = 0; I != 20000; ++I)
    Long += "add r0, r0, r0\n";
  EXPECT_EXIT(translateWithin(8 << 20, Long), testing::ExitedWithCode(0),
              "^out of memory: an input of this size needs about");
}

#endif

TEST(Host, BitcodeWithoutAChecksumMustBeAskedFor) {
  TranslateOptions Options;
  Options.Target = OutputFormat::Bitcode;
  LLVMContext Context;
  std::vector<std::string> Warnings;
  std::string Stored;
  raw_string_ostream OS(Stored);
  WriteBitcodeToFile(
      *cantFail(readShader(getInput(), Context, Options, Warnings)), OS);
  const ArrayRef<uint8_t> Bare = arrayRefFromStringRef(Stored);
  EXPECT_THAT(getOutput(translate(Bare, Options)),
              HasSubstr("bitcode without shader-opt's checksum"));
  Options.From = InputFormat::LLVM;
  EXPECT_THAT(getOutput(translate(Bare, Options)), testing::StartsWith("BC"));
}
