//===- Reporter.h - Messages and progress -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints what happened to each input, from any thread.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_REPORTER_H
#define SHADEROPT_TOOLS_SHADER_OPT_REPORTER_H

#include "shaderopt/Support/LLVM.h"
#include <mutex>

namespace shaderopt::tool {

class Reporter {
public:
  /// Keeps a progress line if there are several inputs and a terminal.
  explicit Reporter(size_t Total);
  Reporter(const Reporter &) = delete;
  Reporter &operator=(const Reporter &) = delete;
  ~Reporter();

  /// Notes that \p Input is done, or refused with \p Result.
  void report(StringRef Input, ArrayRef<std::string> Warnings, Error Result);

  bool hasRefusals() const { return Refusals != 0; }

private:
  void clearProgress() const;

  std::mutex Mutex;
  size_t Total;
  size_t Done = 0;
  size_t Refusals = 0;
  bool ShowsProgress;
};

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_REPORTER_H
