//===- Support.h ------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Small tools that both executors use.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_SUPPORT_H
#define CONFORMANCE_SUPPORT_H

#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <vector>

/// Tells the runner why the job cannot be done, and ends the process.
[[noreturn]] void fail(const std::string &Message);

/// Owns API objects: runs the deferred actions in reverse order when it ends.
class CleanupStack {
public:
  CleanupStack() = default;
  CleanupStack(const CleanupStack &) = delete;
  CleanupStack &operator=(const CleanupStack &) = delete;
  ~CleanupStack() {
    for (auto Action = Actions.rbegin(); Action != Actions.rend(); ++Action)
      (*Action)();
  }

  void defer(std::function<void()> Action) {
    Actions.push_back(std::move(Action));
  }

private:
  std::vector<std::function<void()>> Actions;
};

template <typename T>
const T &lookUp(const std::map<std::string, T> &Table, const std::string &Name,
                const std::string &What) {
  auto Found = Table.find(Name);
  if (Found == Table.end())
    fail("unknown " + What + " '" + Name + "'");
  return Found->second;
}

inline std::string readFile(const std::string &Path) {
  std::ifstream File(Path, std::ios::binary);
  if (!File)
    fail("cannot read " + Path);
  return {std::istreambuf_iterator<char>(File), {}};
}

#endif // CONFORMANCE_SUPPORT_H
