//===- ShaderOpt.cpp - The C interface ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Wraps the C++ interface in opaque handles.
///
//===----------------------------------------------------------------------===//

#include "shaderopt-c/ShaderOpt.h"
#include "shaderopt/Driver/OptionTable.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace shaderopt;

namespace {
class MaxwellCallback final : public maxwell::HostCallback {
public:
  maxwell::Answer answer(maxwell::Question Q) override {
    uint32_t Answer = 0;
    if (Function(User, static_cast<uint32_t>(Q.About), Q.Subject, &Answer))
      return Answer;
    return std::nullopt;
  }

  ShaderOptMaxwellCallback Function = nullptr;
  void *User = nullptr;
};
} // namespace

struct ShaderOptOptions {
  TranslateOptions Options;
  StringMap<std::vector<uint8_t>> Files;
  MaxwellCallback Maxwell;
  std::string Message;
  /// Memory ran out while these options were made or changed. They are never
  /// read or changed again, and every call that takes them gives that error.
  bool IsBroken = false;
};

struct ShaderOptTranslator {
  Translator Engine;
};

struct ShaderOptResult {
  void accept(Translation Made) {
    Translated = std::move(Made);
    Translated.Output.push_back('\0');
    for (Companion &C : Translated.Companions)
      C.Output.push_back('\0');
  }

  std::optional<Refusal> Failure;
  /// Its outputs end in an extra NUL.
  Translation Translated;
};

static ArrayRef<uint8_t> toBytes(const void *Data, size_t Size) {
  return {static_cast<const uint8_t *>(Data), Size};
}

const char *ShaderOptGetVersion() { return SHADEROPT_VERSION; }

/// Stands for options that could not be allocated. Nothing changes it.
static ShaderOptOptions *getBrokenOptions() {
  static ShaderOptOptions Broken{{}, {}, {}, {}, /*IsBroken=*/true};
  return &Broken;
}

/// Stands for a result that could not be allocated. Nothing changes it, and its
/// message is short enough to need no heap.
static ShaderOptResult *getOutOfMemoryResult() {
  static ShaderOptResult Result{
      Refusal{ErrorKind::Limit, {}, OutOfMemory.str()}, {}};
  return &Result;
}

static void changeOptions(ShaderOptOptions &Handle,
                          function_ref<void()> Change) {
  if (!Handle.IsBroken && runGuarded(Change))
    Handle.IsBroken = true;
}

ShaderOptOptions *ShaderOptCreateOptions() {
  auto *Options = new (std::nothrow) ShaderOptOptions;
  return Options ? Options : getBrokenOptions();
}

void ShaderOptDisposeOptions(ShaderOptOptions *Options) {
  if (Options != getBrokenOptions())
    delete Options;
}

static Error setOption(ShaderOptOptions &Handle, StringRef Name,
                       StringRef Value) {
  auto Read = [&](StringRef Path) -> Expected<std::vector<uint8_t>> {
    const auto File = Handle.Files.find(Path);
    if (File == Handle.Files.end())
      return readFile(Path);
    return File->second;
  };
  if (Name == "reflect")
    return OptionValue{Value, Read}.toFlag(Handle.Options.Reflect);
  if (Name == "emit-cfg")
    return OptionValue{Value, Read}.toFlag(Handle.Options.EmitCFG);
  // An option that is refused halfway through a list must change nothing.
  TranslateOptions Changed = Handle.Options;
  if (Error E = Changed.set(Name, Value, Read))
    return E;
  Handle.Options = std::move(Changed);
  return Error::success();
}

const char *ShaderOptSetOption(ShaderOptOptions *Options, const char *Name,
                               const char *Value) {
  const char *Problem = nullptr;
  changeOptions(*Options, [&] {
    if (Error E = setOption(*Options, Name, Value)) {
      Options->Message = toString(std::move(E));
      Problem = Options->Message.c_str();
    }
  });
  return Options->IsBroken ? OutOfMemory.data() : Problem;
}

void ShaderOptAddFile(ShaderOptOptions *Options, const char *Path,
                      const void *Data, size_t Size) {
  changeOptions(*Options, [&] { Options->Files[Path] = toBytes(Data, Size); });
}

static Error askForBinding(ShaderOptBindingCallback Callback, void *User,
                           Stage S, const Resource &R, Placement &Choice) {
  const std::string Slot = R.getSlot();
  const BindingPoint Before =
      Choice.Point.value_or(BindingPoint{R.Set, R.Binding});
  static_assert(SHADEROPT_AUTOMATIC == Unassigned);
  // The names of enumerators are literals, which end in NUL.
  ShaderOptBinding Binding = {
      getEnumName(S).data(),
      Slot.c_str(),
      R.Space,
      R.Name.c_str(),
      R.Count,
      getEnumName(Choice.Descriptor.value_or(R.Descriptor)).data(),
      Before.Set,
      Before.Binding,
      R.Writable};
  if (!Callback(User, &Binding))
    return makeError(
        wrongUsage("the binding callback refused {0} in space {1}"), Slot,
        R.Space);

  Choice.Descriptor = parseEnum<Descriptor>(Binding.Descriptor);
  if (!Choice.Descriptor)
    return makeError("the binding callback gave {0} the unknown descriptor "
                     "'{1}'",
                     Slot, StringRef(Binding.Descriptor));
  Choice.Point.reset();
  if (Binding.Set == Unassigned && Binding.Binding == Unassigned)
    return Error::success();
  if (!isUInt<31>(Binding.Set) || !isUInt<31>(Binding.Binding))
    return makeError(
        wrongUsage("the binding callback must give {0} both a set and a "
                   "binding, or neither"),
        Slot);
  Choice.Point = BindingPoint{Binding.Set, Binding.Binding};
  return Error::success();
}

void ShaderOptSetBindingCallback(ShaderOptOptions *Options,
                                 ShaderOptBindingCallback Callback,
                                 void *User) {
  changeOptions(*Options, [&] {
    auto &Target = Options->Options.Bindings.Callback;
    Target = nullptr;
    if (Callback)
      Target = [=](Stage S, const Resource &R, Placement &Choice) {
        return askForBinding(Callback, User, S, R, Choice);
      };
  });
}

void ShaderOptSetMaxwellCallback(ShaderOptOptions *Options,
                                 ShaderOptMaxwellCallback Callback,
                                 void *User) {
  changeOptions(*Options, [&] {
    Options->Maxwell.Function = Callback;
    Options->Maxwell.User = User;
    Options->Options.Maxwell.Host.Callback =
        Callback ? &Options->Maxwell : nullptr;
  });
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
  if (!Options) {
    const ShaderOptOptions Defaults{};
    return ShaderOptTranslate(Translator, &Defaults, Input, Size);
  }
  if (Options->IsBroken)
    return getOutOfMemoryResult();
  std::unique_ptr<ShaderOptResult> Result;
  const auto Translate = [&] {
    Result = std::make_unique<ShaderOptResult>();
    Expected<Translation> Made =
        Translator->Engine.translate(toBytes(Input, Size), Options->Options);
    if (Made)
      Result->accept(std::move(*Made));
    else
      Result->Failure = Refusal::of(Made.takeError());
  };
  return runGuarded(Translate) ? getOutOfMemoryResult() : Result.release();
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
