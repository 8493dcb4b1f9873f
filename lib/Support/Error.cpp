//===- Error.cpp - Why a shader is refused --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes errors, and adds context to them without losing their kind and place.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Guard.h"

using namespace llvm;
using namespace shaderopt;

char ShaderError::ID = 0;

ShaderError::ShaderError(const Refusal &Cause)
    : ErrorInfo(Cause.Message, inconvertibleErrorCode()), Kind(Cause.Kind),
      Place(Cause.Place) {}

Refusal Refusal::of(Error E) {
  Refusal Result;
  const bool IsFatal = E.isA<FatalError>();
  Result.Message = toString(
      handleErrors(std::move(E), [&](std::unique_ptr<ShaderError> Cause) {
        Result.Kind = Cause->Kind;
        Result.Place = Cause->Place;
        return Error(std::move(Cause));
      }));
  if (IsFatal)
    Result.Kind = StringRef(Result.Message).contains(OutOfMemory)
                      ? ErrorKind::Limit
                      : ErrorKind::Internal;
  return Result;
}

Error Refusal::toError() const { return make_error<ShaderError>(*this); }

Error shaderopt::makeError(ErrorKind Kind, const Twine &Message) {
  return Refusal{Kind, {}, Message.str()}.toError();
}

/// A FatalError stays as it is, since it tells the caller what not to destroy.
static Error change(Error Cause, function_ref<void(Refusal &)> Change) {
  if (!Cause || Cause.isA<FatalError>())
    return Cause;
  Refusal Changed = Refusal::of(std::move(Cause));
  Change(Changed);
  return Changed.toError();
}

Error shaderopt::inContext(const Twine &Context, Error Cause) {
  return change(std::move(Cause), [&](Refusal &R) {
    R.Message = (Context + ": " + R.Message).str();
  });
}

Error shaderopt::withKind(ErrorKind Kind, Error Cause) {
  return change(std::move(Cause), [&](Refusal &R) { R.Kind = Kind; });
}

Error shaderopt::atPlace(const ErrorPlace &Place, const Twine &Text,
                         Error Cause) {
  return inContext(
      Text, change(std::move(Cause), [&](Refusal &R) { R.Place = Place; }));
}

Error shaderopt::atByte(uint64_t Offset, Error Cause) {
  return atPlace({Offset}, formatv("byte {0:x}", Offset), std::move(Cause));
}

Error shaderopt::atLine(unsigned Line, std::optional<unsigned> Column,
                        Error Cause) {
  std::string Text = formatv("line {0}", Line);
  if (Column)
    Text += formatv(", column {0}", *Column);
  return atPlace({std::nullopt, Line, Column}, Text, std::move(Cause));
}

void FirstError::keepFailure(Error E) {
  Refusal Cause = Refusal::of(std::move(E));
  if (!Kept)
    Kept = std::move(Cause);
}
