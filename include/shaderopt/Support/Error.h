//===- Error.h - Why a shader is refused ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the errors of a translation. Each has a kind, a message, and its
/// position in the input if that is known.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_ERROR_H
#define SHADEROPT_SUPPORT_ERROR_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/FormatVariadic.h"
#include <optional>

namespace shaderopt {

enum class ErrorKind : uint8_t {
  /// The input is damaged, or breaks a rule of its format.
  Invalid,
  /// The input may be valid, but the translator, the target or the device lacks
  /// something that it uses.
  Unsupported,
  /// The input is past a limit of the translator, the target or the device.
  Limit,
  /// The options are wrong, or do not suit the input.
  Usage,
  /// A verifier has found a fault in a front end or in a pass.
  Internal,
};

/// The position of an error in the input. Unknown fields are empty.
struct ErrorPlace {
  /// The offset in bytecode. For Maxwell, it counts from the start of the code.
  std::optional<uint64_t> Byte;
  /// The line and column, counted from 1, in the input or in the file that the
  /// message names.
  std::optional<unsigned> Line, Column;
  /// The index of the input in a pipeline, in the order that they were given.
  std::optional<unsigned> Input;
};

/// The contents of an error, as a value that can be copied.
struct Refusal {
  /// Consumes \p E, which must be a failure. An error of another class than
  /// ShaderError counts as invalid input.
  static Refusal of(Error E);
  Error toError() const;

  ErrorKind Kind = ErrorKind::Invalid;
  ErrorPlace Place;
  /// The whole message, including the position.
  std::string Message;
};

class ShaderError : public llvm::ErrorInfo<ShaderError, llvm::StringError> {
public:
  static char ID;

  explicit ShaderError(const Refusal &Cause);

  const ErrorKind Kind;
  const ErrorPlace Place;
};

/// A format for `formatv`, with the kind of the error that it describes. A
/// plain string describes invalid input.
struct ErrorFormat {
  constexpr ErrorFormat(const char *Text, ErrorKind Kind = ErrorKind::Invalid)
      : Text(Text), Kind(Kind) {}

  const char *Text;
  ErrorKind Kind;
};

constexpr ErrorFormat unsupported(const char *Text) {
  return {Text, ErrorKind::Unsupported};
}
constexpr ErrorFormat pastLimit(const char *Text) {
  return {Text, ErrorKind::Limit};
}
constexpr ErrorFormat wrongUsage(const char *Text) {
  return {Text, ErrorKind::Usage};
}

Error makeError(ErrorKind Kind, const Twine &Message);

template <typename... Ts> Error makeError(ErrorFormat Format, Ts &&...Args) {
  return makeError(Format.Kind,
                   llvm::formatv(Format.Text, std::forward<Ts>(Args)...));
}

/// \name Adding to an error
/// Each of these keeps what it does not change, and lets success through.
/// @{
/// Puts \p Context and a colon before the message.
Error inContext(const Twine &Context, Error Cause);
Error withKind(ErrorKind Kind, Error Cause);
/// Sets the position, and puts \p Text and a colon before the message.
Error atPlace(const ErrorPlace &Place, const Twine &Text, Error Cause);
/// Gives "byte 0x1a4: unknown opcode 250".
Error atByte(uint64_t Offset, Error Cause);
/// Gives "line 3, column 7: unknown instruction".
Error atLine(unsigned Line, std::optional<unsigned> Column, Error Cause);
/// @}

/// An error at a byte of the input.
template <typename... Ts>
Error errorAt(uint64_t Offset, ErrorFormat Format, Ts &&...Args) {
  return atByte(Offset, makeError(Format, std::forward<Ts>(Args)...));
}

/// Keeps the first of several errors, for code that goes on after a failure
/// and checks only at its end.
class FirstError {
public:
  /// Consumes \p E, and returns whether it is a failure.
  bool keep(Error E) {
    if (!E)
      return false;
    keepFailure(std::move(E));
    return true;
  }
  explicit operator bool() const { return Kept.has_value(); }
  /// The first failure, or success.
  Error get() const { return Kept ? Kept->toError() : Error::success(); }

private:
  void keepFailure(Error E);

  std::optional<Refusal> Kept;
};

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_ERROR_H
