//===- Inputs.cpp - The files that the tool reads -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads inputs up to the limit on their size, and refuses outputs that would
/// overwrite one.
///
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "BitcodeProcess.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Files.h"
#include "llvm/Support/Errno.h"
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;
namespace fs = llvm::sys::fs;

Expected<std::vector<uint8_t>>
tool::readInput(StringRef Path, const TranslateOptions &Options) {
  Expected<std::vector<uint8_t>> Bytes =
      Path == "-" ? readUpToLimit(fs::getStdinHandle()) : readUpToLimit(Path);
  if (!Bytes) {
    const std::string Cause = toString(Bytes.takeError());
    if (fs::is_directory(Path))
      return makeError("the input is a folder: name the files in it");
    return makeError("cannot read the input: {0}", Cause);
  }
  if (Options.From.value_or(InputFormat::LLVM) == InputFormat::LLVM)
    if (Error E = checkForeignBitcode(*Bytes))
      return E;
  return Bytes;
}

bool tool::hasPipedInput() {
  pollfd Input = {STDIN_FILENO, POLLIN, 0};
  int Available = 0;
  return !isatty(STDIN_FILENO) &&
         sys::RetryAfterSignal(-1, poll, &Input, 1, /*timeout=*/-1) > 0 &&
         ioctl(STDIN_FILENO, FIONREAD, &Available) == 0 && Available != 0;
}

static constexpr StringRef StandardInput = "<stdin>";

/// Identifies a regular file. `-` stands for the descriptor \p Standard.
static std::optional<fs::UniqueID> identify(StringRef Path, int Standard) {
  fs::file_status Status;
  const std::error_code EC =
      Path == "-" ? fs::status(Standard, Status) : fs::status(Path, Status);
  if (EC || !fs::is_regular_file(Status))
    return std::nullopt;
  return Status.getUniqueID();
}

void InputFiles::addShader(StringRef Path) {
  if (const std::optional<fs::UniqueID> ID = identify(Path, STDIN_FILENO))
    Shaders.try_emplace(*ID, Path == "-" ? StandardInput : Path);
}

void InputFiles::addOther(StringRef Path) {
  if (fs::UniqueID ID; fs::is_regular_file(Path) && !fs::getUniqueID(Path, ID))
    Others.try_emplace(ID, Path);
}

std::vector<std::string> InputFiles::getPaths() const {
  std::vector<std::string> Paths;
  for (const auto *Files : {&Shaders, &Others})
    for (const std::string &Path : make_second_range(*Files))
      if (Path != StandardInput)
        Paths.push_back(Path);
  sort(Paths);
  Paths.erase(unique(Paths), Paths.end());
  return Paths;
}

Error InputFiles::checkOutput(StringRef Output, StringRef Replaceable) const {
  const std::optional<fs::UniqueID> ID = identify(Output, STDOUT_FILENO);
  if (!ID)
    return Error::success();
  const StringRef Name = Output == "-" ? "<stdout>" : Output;
  if (const auto Other = Others.find(*ID); Other != Others.end())
    return makeError(
        wrongUsage("writing '{0}' would destroy '{1}', which the command "
                   "line names for reading: choose another path"),
        Name, Other->second);
  const auto Shader = Shaders.find(*ID);
  // Standard output would be appended to the input, and not take its place.
  if (Shader == Shaders.end() ||
      (Output != "-" && identify(Replaceable, STDIN_FILENO) == ID))
    return Error::success();
  return makeError(
      wrongUsage("writing '{0}' would destroy the input '{1}': choose another "
                 "path (only its own translation in the same format may "
                 "replace an input)"),
      Name, Shader->second);
}
