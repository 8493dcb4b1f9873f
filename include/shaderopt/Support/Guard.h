//===- Guard.h - Protecting the host program --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Isolates the library from its host. Every public entry point runs its work
/// through `guard`, which sets the default floating-point environment, and
/// turns LLVM's fatal errors and failed allocations into ordinary errors.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_GUARD_H
#define SHADEROPT_SUPPORT_GUARD_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>
#include <cfenv>
#include <optional>

namespace shaderopt {

/// Makes the thread round to nearest, keep denormals and mask all traps. The
/// destructor restores the previous modes and exception flags.
class DefaultFloatEnvironment {
public:
  DefaultFloatEnvironment() {
    std::fegetenv(&Outer);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment &) = delete;
  DefaultFloatEnvironment &operator=(const DefaultFloatEnvironment &) = delete;
  ~DefaultFloatEnvironment() { std::fesetenv(&Outer); }

private:
  std::fenv_t Outer = {};
};

constexpr llvm::StringLiteral OutOfMemory = "out of memory";

/// The reason why work was aborted, as a NUL-terminated string that needs no
/// allocation.
struct Interruption {
  std::array<char, 256> Reason = {};
};

/// Reports that work was aborted inside LLVM. The module and the context that
/// it used may be inconsistent, and must not be used or destroyed.
class FatalError : public llvm::ErrorInfo<FatalError> {
public:
  static char ID;

  explicit FatalError(const Interruption &Cause) : Cause(Cause) {}
  void log(raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

private:
  Interruption Cause;
};

/// Whether \p Size bytes could be allocated now.
bool canAllocate(size_t Size);

/// Runs \p Work in the default floating-point environment, until it returns,
/// runs out of memory or meets a fatal error of LLVM. In the last two cases no
/// destructor of its variables runs, so the memory that they own is lost.
std::optional<Interruption> runGuarded(llvm::function_ref<void()> Work);

/// Does the same for work that returns an `Error` or an `Expected`, and turns
/// an interruption into a FatalError.
template <typename WorkT> auto guard(WorkT Work) -> decltype(Work()) {
  std::optional<decltype(Work())> Result;
  if (const std::optional<Interruption> Cause =
          runGuarded([&] { Result.emplace(Work()); }))
    return llvm::make_error<FatalError>(*Cause);
  return std::move(*Result);
}

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_GUARD_H
