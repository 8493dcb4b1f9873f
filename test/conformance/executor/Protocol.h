//===- Protocol.h -----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The conversation with the runner: one JSON object a line, bytes as
/// hexadecimal strings.
///
///   out: {"device": name, "features": [...]}, once
///   in:  a Job
///   out: {"runs": [{name: bytes}, ...]}
///
/// {"error": message} may take the place of either answer, and is the last one.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_PROTOCOL_H
#define CONFORMANCE_PROTOCOL_H

#include "Job.h"

class Executor {
public:
  virtual ~Executor() = default;
  virtual std::string deviceName() const = 0;
  /// The names that a case may list under `requires`.
  virtual std::vector<std::string> features() const = 0;
  virtual std::vector<RunResult> execute(const job::Job &Job) = 0;
};

/// Answers jobs from standard input until it ends.
void serve(Executor &Worker);

#endif // CONFORMANCE_PROTOCOL_H
