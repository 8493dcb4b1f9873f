//===- ShaderOpt.cpp - The C interface ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the C functions that translate shaders and return the parts of a
/// result.
///
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::capi;

struct ShaderOptTranslator {
  Translator Engine;
};

void ShaderOptResult::accept(Translation Made) {
  Translated = std::move(Made);
  Translated.Output.push_back('\0');
  for (Companion &C : Translated.Companions)
    C.Output.push_back('\0');
  if (Translated.Reflected)
    Reflected.emplace(*Translated.Reflected);
}

const char *ShaderOptGetVersion() { return SHADEROPT_VERSION; }

/// Stands for a result that could not be allocated. Nothing changes it, and its
/// message is short enough to need no heap.
static ShaderOptResult *getOutOfMemoryResult() {
  static ShaderOptResult Result{
      Refusal{ErrorKind::Limit, {}, OutOfMemory.str()}, {}};
  return &Result;
}

ShaderOptResult *capi::makeResult(
    const ShaderOptOptions *Handle,
    function_ref<Error(const TranslateOptions &, ShaderOptResult &)> Fill) {
  if (!Handle) {
    const ShaderOptOptions Defaults{};
    return makeResult(&Defaults, Fill);
  }
  std::unique_ptr<ShaderOptResult> Result;
  const auto Make = [&] {
    Result = std::make_unique<ShaderOptResult>();
    if (Error E = Fill(Handle->Options, *Result))
      Result->Failure = Refusal::of(std::move(E));
  };
  return Handle->IsBroken || runGuarded(Make) ? getOutOfMemoryResult()
                                              : Result.release();
}

ShaderOptTranslator *ShaderOptCreateTranslator() {
  return new (std::nothrow) ShaderOptTranslator;
}

void ShaderOptDisposeTranslator(ShaderOptTranslator *Translator) {
  delete Translator;
}

ShaderOptResult *ShaderOptTranslate(ShaderOptTranslator *Translator,
                                    const ShaderOptOptions *Options,
                                    const void *Input, size_t Size) {
  if (!Translator) {
    ShaderOptTranslator Temporary;
    return ShaderOptTranslate(&Temporary, Options, Input, Size);
  }
  return makeResult(Options,
                    [&](const TranslateOptions &O, ShaderOptResult &Result) {
                      Expected<Translation> Made =
                          Translator->Engine.translate(toBytes(Input, Size), O);
                      if (Made)
                        Result.accept(std::move(*Made));
                      return Made.takeError();
                    });
}

bool ShaderOptTranslatePipeline(const ShaderOptOptions *Options, size_t Count,
                                const void *const *Inputs, const size_t *Sizes,
                                ShaderOptResult **Results) {
  if (!Options) {
    const ShaderOptOptions Defaults{};
    return ShaderOptTranslatePipeline(&Defaults, Count, Inputs, Sizes, Results);
  }
  std::vector<std::unique_ptr<ShaderOptResult>> Owned;
  const auto Translate = [&] {
    SmallVector<ArrayRef<uint8_t>> Stages;
    for (const size_t Index : seq(Count))
      Stages.push_back(toBytes(Inputs[Index], Sizes[Index]));
    std::vector<Translation> Made;
    std::optional<Refusal> Failure;
    if (Error E = translatePipeline(Stages, Options->Options).moveInto(Made))
      Failure = Refusal::of(std::move(E));
    for (const size_t Index : seq(Count)) {
      Owned.emplace_back(std::make_unique<ShaderOptResult>())->Failure =
          Failure;
      if (!Failure)
        Owned.back()->accept(std::move(Made[Index]));
    }
  };
  const bool HasMemory = !Options->IsBroken && !runGuarded(Translate);
  for (const size_t Index : seq(Count))
    Results[Index] =
        HasMemory ? Owned[Index].release() : getOutOfMemoryResult();
  return !Count || !Results[0]->Failure;
}

void ShaderOptDisposeResult(ShaderOptResult *Result) {
  if (Result != getOutOfMemoryResult())
    delete Result;
}

const char *ShaderOptGetError(const ShaderOptResult *Result) {
  return Result->Failure ? Result->Failure->Message.c_str() : nullptr;
}

ShaderOptErrorKind ShaderOptGetErrorKind(const ShaderOptResult *Result) {
  static_assert(to_underlying(ErrorKind::Internal) ==
                ShaderOptErrorInternal - ShaderOptErrorInvalid);
  if (!Result->Failure)
    return ShaderOptErrorNone;
  return static_cast<ShaderOptErrorKind>(ShaderOptErrorInvalid +
                                         to_underlying(Result->Failure->Kind));
}

int64_t ShaderOptGetErrorPlace(const ShaderOptResult *Result,
                               const char *Part) {
  const ErrorPlace Place =
      Result->Failure ? Result->Failure->Place : ErrorPlace();
  return StringSwitch<std::optional<int64_t>>(Part)
      .Case("byte", Place.Byte)
      .Case("line", Place.Line)
      .Case("column", Place.Column)
      .Case("input", Place.Input)
      .Default(std::nullopt)
      .value_or(-1);
}

static const void *getBytes(ArrayRef<char> Output, size_t *Size) {
  if (Size)
    *Size = Output.empty() ? 0 : Output.size() - 1;
  return Output.empty() ? nullptr : Output.data();
}

const void *ShaderOptGetOutput(const ShaderOptResult *Result, size_t *Size) {
  return getBytes(Result->Translated.Output, Size);
}

const void *ShaderOptGetCompanion(const ShaderOptResult *Result,
                                  const char *Primitive, size_t *Size) {
  for (const Companion &C : Result->Translated.Companions)
    if (getEnumName(C.Primitive) == Primitive)
      return getBytes(C.Output, Size);
  return getBytes({}, Size);
}

static const char *getUnlessEmpty(const std::string &Text) {
  return Text.empty() ? nullptr : Text.c_str();
}

const char *ShaderOptGetReflection(const ShaderOptResult *Result) {
  return getUnlessEmpty(Result->Translated.Reflection);
}

const char *ShaderOptGetGraphs(const ShaderOptResult *Result) {
  return getUnlessEmpty(Result->Translated.Graphs);
}

const char *ShaderOptGetWarning(const ShaderOptResult *Result, size_t Index) {
  const std::vector<std::string> &Warnings = Result->Translated.Warnings;
  return Index < Warnings.size() ? Warnings[Index].c_str() : nullptr;
}
