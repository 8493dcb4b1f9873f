//===- Options.cpp - Options in the C interface ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the C functions that create and copy options, and set them by
/// name and by callback.
///
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "shaderopt/Driver/OptionTable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::capi;

/// Stands for options that could not be allocated. Nothing changes it.
static ShaderOptOptions *getBrokenOptions() {
  static ShaderOptOptions Broken{{}, {}, {}, {}, /*IsBroken=*/true};
  return &Broken;
}

const char *
capi::changeOptions(ShaderOptOptions *Handle,
                    function_ref<Error(TranslateOptions &)> Change) {
  const char *Problem = nullptr;
  const auto Run = [&] {
    if (Error E = Change(Handle->Options)) {
      Handle->Message = toString(std::move(E));
      Problem = Handle->Message.c_str();
    }
  };
  if (!Handle->IsBroken && runGuarded(Run))
    Handle->IsBroken = true;
  return Handle->IsBroken ? OutOfMemory.data() : Problem;
}

ShaderOptOptions *ShaderOptCreateOptions() {
  auto *Options = new (std::nothrow) ShaderOptOptions;
  return Options ? Options : getBrokenOptions();
}

ShaderOptOptions *ShaderOptCopyOptions(const ShaderOptOptions *Options) {
  ShaderOptOptions *Copy = getBrokenOptions();
  if (!Options->IsBroken)
    runGuarded([&] { Copy = new ShaderOptOptions(*Options); });
  return Copy;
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
  return changeOptions(Options, [&](TranslateOptions &) {
    return setOption(*Options, Name, Value);
  });
}

void ShaderOptAddFile(ShaderOptOptions *Options, const char *Path,
                      const void *Data, size_t Size) {
  changeOptions(Options, [&](TranslateOptions &) {
    Options->Files[Path] = toBytes(Data, Size);
    return Error::success();
  });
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
      R.Writable,
      wrap(R),
      /*Refusal=*/nullptr};
  if (!Callback(User, &Binding))
    return makeError(
        wrongUsage("the binding callback refused {0} in space {1}{2}{3}"), Slot,
        R.Space, Binding.Refusal ? ": " : "", StringRef(Binding.Refusal));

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
  changeOptions(Options, [&](TranslateOptions &O) {
    O.Bindings.Callback = nullptr;
    if (Callback)
      O.Bindings.Callback = [=](Stage S, const Resource &R, Placement &Choice) {
        return askForBinding(Callback, User, S, R, Choice);
      };
    return Error::success();
  });
}

void ShaderOptSetMaxwellCallback(ShaderOptOptions *Options,
                                 ShaderOptMaxwellCallback Callback,
                                 void *User) {
  changeOptions(Options, [&](TranslateOptions &O) {
    Options->Maxwell =
        Callback ? std::make_shared<MaxwellCallback>(Callback, User) : nullptr;
    O.Maxwell.Host.Callback = Options->Maxwell.get();
    return Error::success();
  });
}
