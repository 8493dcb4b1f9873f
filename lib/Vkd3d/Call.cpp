//===- Call.cpp - One call of a client ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns errors into statuses and messages.
///
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "shaderopt-c/Direct3D.h"
#include "shaderopt/Support/Guard.h"
#include <atomic>
#include <cstdio>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

/// The interface has one log for the whole process.
static std::atomic<LogFunction> Log;

static void print(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  if (const LogFunction Function = Log)
    Function(Format, Arguments);
  else
    std::vfprintf(stderr, Format, Arguments);
  va_end(Arguments);
}

void Call::log(const Twine &Message) {
  print("shader-opt: %s\n", Message.str().c_str());
}

void Call::setLog(LogFunction Function) { Log = Function; }

void Call::add(StringRef Severity, const Twine &Message) {
  Text += (Twine(InputName ? InputName : "<anonymous>") + ": " + Severity +
           ": " + Message + "\n")
              .str();
}

void Call::warn(const Twine &Message) {
  if (Level >= LogLevel::Warning)
    add("warning", Message);
}

Error Call::relay(Status Returned, StringRef Said) {
  Text += Said;
  if (Returned >= Status::Ok)
    return Error::success();
  Relayed = Returned;
  return makeError("the system's library has failed");
}

static Status getStatus(const Refusal &Cause) {
  switch (Cause.Kind) {
  case ErrorKind::Invalid:
    return Status::InvalidShader;
  case ErrorKind::Usage:
    return Status::InvalidArgument;
  case ErrorKind::Internal:
    return Status::Failed;
  default:
    return Cause.Message == OutOfMemory ? Status::OutOfMemory
                                        : Status::NotImplemented;
  }
}

Status Call::run(function_ref<Error()> Work) {
  if (Messages)
    *Messages = nullptr;
  Status Outcome = Status::Ok;
  const auto Run = [&] {
    if (Error E = Work()) {
      const Refusal Cause = Refusal::of(std::move(E));
      Outcome = Relayed.value_or(getStatus(Cause));
      if (!Relayed && Messages && Level >= LogLevel::Error)
        add("error", Cause.Message);
      else if (!Relayed)
        log("error: " + Cause.Message);
    }
    if (Messages && !Text.empty())
      *Messages = giveAway(Text);
  };
  return runGuarded(Run) ? Status::OutOfMemory : Outcome;
}

Expected<Result> vkd3d::check(ShaderOptResult *Made) {
  Result Owned(Made);
  if (const char *Problem = ShaderOptGetError(Made))
    return makeError(static_cast<ErrorKind>(ShaderOptGetErrorKind(Made) -
                                            ShaderOptErrorInvalid),
                     Problem);
  return Owned;
}

Error vkd3d::check(const char *Problem) {
  if (!Problem)
    return Error::success();
  return makeError(Problem == OutOfMemory ? ErrorKind::Limit : ErrorKind::Usage,
                   Problem);
}

Expected<Result> vkd3d::readContainer(Blob Bytes, bool VerifyChecksum) {
  Expected<Result> Read =
      check(ShaderOptReadContainer(Bytes.Data, Bytes.Size, VerifyChecksum));
  if (!Read)
    return withKind(ErrorKind::Usage, Read.takeError());
  return Read;
}

char *vkd3d::giveAway(StringRef Text) {
  auto *Copy = static_cast<char *>(safe_malloc(Text.size() + 1));
  *copy(Text, Copy) = '\0';
  return Copy;
}

Blob vkd3d::giveOutput(const Result &Made) {
  Blob Output = {};
  Output.Data = ShaderOptGetOutput(Made.get(), &Output.Size);
  return giveBytes(toText(Output));
}

std::optional<uint32_t> vkd3d::findOption(const Request &R, OptionName Name) {
  for (const Option &O : reverse(ArrayRef(R.Options, R.NumOptions)))
    if (O.Name == Name)
      return O.Value;
  return std::nullopt;
}
