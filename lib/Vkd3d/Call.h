//===- Call.h - One call of a client ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reports errors and messages, and allocates results, in the way that clients
/// of vkd3d-shader expect.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_CALL_H
#define SHADEROPT_LIB_VKD3D_CALL_H

#include "ABI.h"
#include "shaderopt-c/ShaderOpt.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Support/MemAlloc.h"
#include <memory>

namespace shaderopt::vkd3d {

/// One call from a client. The kind of an error decides the status that the
/// client gets.
class Call {
public:
  /// \p Messages is where the client takes its messages, or null.
  explicit Call(char **Messages, LogLevel Level = LogLevel::Info,
                const char *InputName = nullptr)
      : Messages(Messages), Level(Level), InputName(InputName) {}

  /// Runs \p Work, and hands over the messages. An error that the client does
  /// not take goes to the log.
  Status run(llvm::function_ref<Error()> Work);

  void warn(const Twine &Message);
  /// Passes on the status and the messages of the system's vkd3d-shader.
  Error relay(Status Returned, StringRef Said);

  /// Writes a line to the client's log, or else to standard error.
  static void log(const Twine &Message);
  static void setLog(LogFunction Function);

private:
  void add(StringRef Severity, const Twine &Message);

  char **Messages;
  LogLevel Level;
  const char *InputName;
  std::string Text;
  std::optional<Status> Relayed;
};

template <auto Dispose> struct Disposer {
  template <typename T> void operator()(T *Handle) const { Dispose(Handle); }
};
using Result =
    std::unique_ptr<ShaderOptResult, Disposer<ShaderOptDisposeResult>>;
using Options =
    std::unique_ptr<ShaderOptOptions, Disposer<ShaderOptDisposeOptions>>;

/// Takes over \p Made, or gives its error.
Expected<Result> check(ShaderOptResult *Made);
/// Gives the error of a function that sets options.
Error check(const char *Problem);

/// Reads a container. A damaged one is an invalid argument, as clients expect.
Expected<Result> readContainer(Blob Bytes, bool VerifyChecksum = true);

/// The items that \p Get gives for the indices from 0, until it gives null.
template <typename GetterT, typename... Ts>
auto collect(GetterT Get, const Result &From, Ts... Arguments) {
  SmallVector<decltype(Get(From.get(), Arguments..., 0)), 16> Items;
  while (const auto *Item = Get(From.get(), Arguments..., Items.size()))
    Items.push_back(Item);
  return Items;
}

/// A copy for the client, which `release` frees. It is null if it is empty.
template <typename T> T *giveAway(ArrayRef<T> Items) {
  if (Items.empty())
    return nullptr;
  auto *Copy = static_cast<T *>(llvm::safe_calloc(Items.size(), sizeof(T)));
  llvm::copy(Items, Copy);
  return Copy;
}

/// The same for text or bytes, after which it puts a NUL.
char *giveAway(StringRef Text);

inline Blob giveBytes(StringRef Bytes) {
  return {giveAway(Bytes), Bytes.size()};
}

inline void release(const void *Given) { std::free(const_cast<void *>(Given)); }

inline StringRef toText(Blob Bytes) {
  return {static_cast<const char *>(Bytes.Data), Bytes.Size};
}

/// A copy of the output of \p Made for the client.
Blob giveOutput(const Result &Made);

/// The first structure of that type in the chain, or null. The result is
/// mutable, since a client passes even its output structures as const.
template <typename T> T *find(const Request &R) {
  for (const Chained *Next = R.Next; Next; Next = Next->Next)
    if (Next->Type == T::Kind)
      return static_cast<T *>(const_cast<Chained *>(Next));
  return nullptr;
}

/// The value that \p R gives that option last.
std::optional<uint32_t> findOption(const Request &R, OptionName Name);

/// The minor version of the interface that the client was written for.
inline unsigned getClientVersion(const Request &R) {
  return findOption(R, OptionName::Version).value_or(2);
}

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_CALL_H
