//===- Guard.cpp - Protecting the host program ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Catches LLVM's fatal errors and failed allocations. LLVM ends the process
/// when a fatal error handler returns, so ours throws, and this is the only
/// file that is compiled with exceptions. The frames between the throw and the
/// catch run no destructors. That is intended: LLVM's destructors are not safe
/// on an object that is halfway through a change.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Guard.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

using namespace llvm;
using namespace shaderopt;

char FatalError::ID;

void FatalError::log(raw_ostream &OS) const { OS << Cause.Reason.data(); }

std::error_code FatalError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

/// This much is held during the work and freed after it, so that there is room
/// to report that memory ran out.
static constexpr size_t ReserveSize = 32 << 10;

static thread_local bool IsGuarded = false;

static Interruption describe(StringRef Cause, const char *Detail = "") {
  Interruption Result;
  std::snprintf(Result.Reason.data(), Result.Reason.size(), "%.*s%s",
                static_cast<int>(Cause.size()), Cause.data(), Detail);
  return Result;
}

// Outside our entry points the error is the host's own. The two handlers then
// do what LLVM does when it has none.

static void onFatalError(void *, const char *Reason, bool) {
  if (IsGuarded)
    throw describe("LLVM cannot go on: ", Reason);
  std::fprintf(stderr, "LLVM ERROR: %s\n", Reason);
}

static void onFailedAllocation(void *, const char *Reason, bool) {
  if (IsGuarded)
    throw std::bad_alloc();
  std::fprintf(stderr, "LLVM ERROR: out of memory\n%s\n", Reason);
  std::abort();
}

namespace {
struct Handlers {
  Handlers() { install_bad_alloc_error_handler(onFailedAllocation); }
  Handlers(const Handlers &) = delete;
  Handlers &operator=(const Handlers &) = delete;
  ~Handlers() { remove_bad_alloc_error_handler(); }

  ScopedFatalErrorHandler Fatal{onFatalError};
};

/// An allocation that the compiler cannot remove for being unused.
class Reservation {
public:
  explicit Reservation(size_t Size) : Memory(std::malloc(Size)) {}
  Reservation(const Reservation &) = delete;
  Reservation &operator=(const Reservation &) = delete;
  ~Reservation() { std::free(Memory); }

  explicit operator bool() const { return Memory != nullptr; }

private:
  void *volatile Memory;
};
} // namespace

/// LLVM has one handler of each kind, and cannot say whether it is set. Ours
/// are installed on loading, so that they never replace those of `main`.
static const Handlers Installed;

bool shaderopt::canAllocate(size_t Size) {
  return static_cast<bool>(Reservation(Size));
}

std::optional<Interruption> shaderopt::runGuarded(function_ref<void()> Work) {
  // After `dlopen`, the loader allocates a library's thread-local variables on
  // their first use, and exits if it cannot. So ours, LLVM's and those that a
  // throw needs are all used here, where there is room.
  if (!canAllocate(ReserveSize))
    return describe(OutOfMemory);
  const SaveAndRestore Guarded(IsGuarded, true);
  const void *StackTrace = SavePrettyStackState();
  [[maybe_unused]] const volatile int InFlight = std::uncaught_exceptions();

  const Reservation Reserve(ReserveSize);
  const DefaultFloatEnvironment Floats;
  std::optional<Interruption> Result;
  try {
    Work();
  } catch (const Interruption &Cause) {
    Result = Cause;
  } catch (const std::bad_alloc &) {
    Result = describe(OutOfMemory);
  }
  RestorePrettyStackState(StackTrace);
  return Result;
}
