//===- Places.cpp - Places in the inputs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the source location of an error by repeating the failed translation
/// with source lines.
///
//===----------------------------------------------------------------------===//

#include "Places.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Guard.h"

using namespace llvm;
using namespace shaderopt;

Error tool::translateWithPlaces(
    ArrayRef<std::string> Inputs, const TranslateOptions &Options,
    function_ref<Error(const TranslateOptions &)> Translate) {
  const auto TranslateWithLines = [&] {
    TranslateOptions Named = Options;
    Named.DebugLines = true;
    for (const std::string &Input : Inputs)
      Named.InputNames.push_back(Input == "-" ? "<stdin>" : Input);
    return Translate(Named);
  };
  if (Options.DebugLines)
    return TranslateWithLines();
  Error E = Translate(Options);
  if (!E || E.isA<FatalError>() || Options.Passes || Options.Instrument ||
      Options.ExtendPassBuilder)
    return E;
  const Refusal First = Refusal::of(std::move(E));
  if (First.Place.Byte || First.Place.Line)
    return First.toError();
  Error Again = TranslateWithLines();
  const Refusal Second = Again ? Refusal::of(std::move(Again)) : First;
  return (StringRef(Second.Message).starts_with(First.Message) ? Second : First)
      .toError();
}
