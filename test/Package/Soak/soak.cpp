//===- soak.cpp - The C interface under load ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates every file below a folder on one thread, and then again on many
/// threads or many times. It fails if a result differs or the heap grows. Build
/// it with -fsanitize=thread to find races as well.
///
//===----------------------------------------------------------------------===//

#include "shaderopt-c/ShaderOpt.h"
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <malloc.h>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace fs = std::filesystem;

/// What a translator may keep at one time and not at another.
static constexpr size_t TranslatorSlack = 1 << 20;
/// The most that glibc's cache of free blocks holds, which it counts as in use.
/// `GLIBC_TUNABLES=glibc.malloc.tcache_count=0` gives exact figures.
static constexpr size_t AllocatorSlack = 256 << 10;

namespace {
struct Outcome {
  bool Translated = false;
  /// Of the output, the reflection and all messages.
  size_t Hash = 0;

  void add(const void *Data, size_t Size) {
    const std::string_view Bytes(static_cast<const char *>(Data), Size);
    Hash = Hash * 31 + std::hash<std::string_view>()(Bytes);
  }
  void add(const char *Text) {
    add(Text, Text ? std::string_view(Text).size() : 0);
  }
};

struct Shader {
  fs::path Path;
  std::string Bytes;
  Outcome First;
};
} // namespace

static Outcome translate(ShaderOptTranslator *Translator,
                         const ShaderOptOptions *Options, const Shader &S) {
  ShaderOptResult *Result =
      ShaderOptTranslate(Translator, Options, S.Bytes.data(), S.Bytes.size());
  Outcome Got;
  size_t Size = 0;
  const void *Output = ShaderOptGetOutput(Result, &Size);
  Got.Translated = Output != nullptr;
  Got.add(Output, Size);
  Got.add(ShaderOptGetError(Result));
  Got.add(ShaderOptGetReflection(Result));
  for (size_t I = 0; ShaderOptGetWarning(Result, I); ++I)
    Got.add(ShaderOptGetWarning(Result, I));
  ShaderOptDisposeResult(Result);
  return Got;
}

static bool repeats(ShaderOptTranslator *Translator,
                    const ShaderOptOptions *Options, const Shader &S) {
  const bool Same = translate(Translator, Options, S).Hash == S.First.Hash;
  if (!Same)
    std::printf("%s: the result differs\n", S.Path.c_str());
  return Same;
}

static std::vector<Shader> readShaders(const char *Folder) {
  std::vector<Shader> Shaders;
  std::error_code Missing;
  for (const auto &Entry : fs::recursive_directory_iterator(Folder, Missing)) {
    if (!Entry.is_regular_file())
      continue;
    std::ifstream File(Entry.path(), std::ios::binary);
    Shaders.push_back(
        {Entry.path(), {std::istreambuf_iterator<char>(File), {}}, {}});
  }
  std::sort(Shaders.begin(), Shaders.end(),
            [](const Shader &A, const Shader &B) { return A.Path < B.Path; });
  return Shaders;
}

/// The threads run first, so that they race for whatever is set up lazily.
static bool checkThreads(std::vector<Shader> &Shaders,
                         const ShaderOptOptions *Options, unsigned Count) {
  std::atomic<size_t> Next = 0;
  std::vector<std::thread> Threads;
  for (unsigned I = 0; I != Count; ++I)
    Threads.emplace_back([&] {
      ShaderOptTranslator *Translator = ShaderOptCreateTranslator();
      // A stronger order would hide races from the sanitizer.
      for (size_t N;
           (N = Next.fetch_add(1, std::memory_order_relaxed)) < Shaders.size();)
        Shaders[N].First = translate(Translator, Options, Shaders[N]);
      ShaderOptDisposeTranslator(Translator);
    });
  for (std::thread &Thread : Threads)
    Thread.join();

  bool Passed = true;
  for (const Shader &S : Shaders)
    Passed &= repeats(nullptr, Options, S);
  return Passed;
}

static size_t getHeapInUse() {
  const struct mallinfo2 Info = mallinfo2();
  return Info.uordblks + Info.hblkhd;
}

static bool checkMemory(const std::vector<Shader> &Shaders,
                        const ShaderOptOptions *Options, unsigned Passes) {
  bool Passed = true;
  const size_t Before = getHeapInUse();
  size_t Most[2] = {};
  ShaderOptTranslator *Translator = ShaderOptCreateTranslator();
  for (unsigned Pass = 0; Pass != Passes; ++Pass) {
    for (const Shader &S : Shaders)
      Passed &= repeats(Translator, Options, S);
    size_t &OfHalf = Most[2 * Pass >= Passes];
    OfHalf = std::max(OfHalf, getHeapInUse());
  }
  ShaderOptDisposeTranslator(Translator);
  const size_t After = getHeapInUse();
  std::printf("heap bytes: %zu before, %zu in the first half, %zu in the "
              "second, %zu after\n",
              Before, Most[0], Most[1], After);
  return Passed && Most[1] <= Most[0] + TranslatorSlack &&
         After <= Before + AllocatorSlack;
}

int main(int Argc, char **Argv) {
  if (Argc < 4 || std::atoi(Argv[2]) < 1 || std::atoi(Argv[3]) < 0) {
    std::puts(
        "usage: soak <folder> <threads> <passes> [<option>[=<value>]...]");
    return 2;
  }
  ShaderOptOptions *Options = ShaderOptCreateOptions();
  for (char **Argument = Argv + 4; *Argument; ++Argument) {
    const std::string Text = *Argument;
    const size_t Sign = Text.find('=');
    if (const char *Problem = ShaderOptSetOption(
            Options, Text.substr(0, Sign).c_str(),
            Sign == std::string::npos ? nullptr : *Argument + Sign + 1)) {
      std::puts(Problem);
      return 2;
    }
  }

  std::vector<Shader> Shaders = readShaders(Argv[1]);
  bool Passed = checkThreads(Shaders, Options, std::atoi(Argv[2]));
  size_t Translated = 0;
  Outcome All;
  for (const Shader &S : Shaders) {
    Translated += S.First.Translated;
    All.add(&S.First.Hash, sizeof(S.First.Hash));
  }
  std::printf("%zu of %zu files translated, digest %016zx\n", Translated,
              Shaders.size(), All.Hash);
  if (const unsigned Passes = std::atoi(Argv[3]))
    Passed &= checkMemory(Shaders, Options, Passes);
  ShaderOptDisposeOptions(Options);
  Passed &= Translated != 0;
  std::puts(Passed ? "passed" : "failed");
  return Passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
