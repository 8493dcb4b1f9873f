//===- BindingOptions.cpp - Where resources go ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the text of the binding options.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

/// Bindings are `int`s in GLSL.
static bool parseIndex(StringRef Text, unsigned &Out) {
  return !Text.getAsInteger(10, Out) && isUInt<31>(Out);
}

static std::optional<BindingPoint> parsePoint(StringRef Text) {
  const auto [Set, Binding] = Text.split('.');
  BindingPoint Point;
  if (parseIndex(Set, Point.Set) && parseIndex(Binding, Point.Binding))
    return Point;
  return std::nullopt;
}

/// Takes a `/space<n>` off the end of \p Text. Returns false if it is wrong.
static bool consumeSpace(StringRef &Text, std::optional<unsigned> &Space) {
  if (!Text.contains('/'))
    return true;
  StringRef Suffix;
  std::tie(Text, Suffix) = Text.split('/');
  return Suffix.consume_front_insensitive("space") &&
         !Suffix.getAsInteger(10, Space.emplace());
}

/// Reads `<slot>[/space<n>]`.
static std::optional<SlotName> parseSlot(StringRef Text) {
  std::optional<unsigned> Space;
  if (!consumeSpace(Text, Space) || Text.empty() ||
      Text.find_first_of(",= ") != StringRef::npos)
    return std::nullopt;
  return SlotName{Text.lower(), Space.value_or(0)};
}

/// Reads `[<stage>:]<slot>[+<sampler's slot>]`.
static std::optional<BindingRule> parseRule(StringRef Text) {
  BindingRule Rule;
  const auto [Prefix, Rest] = Text.split(':');
  if ((Rule.Stage = parseEnum<Stage>(Prefix)))
    Text = Rest;
  const auto [Own, Sampler] = Text.split('+');
  const std::optional<SlotName> Name = parseSlot(Own);
  if (!Name || (Text.contains('+') && !(Rule.Sampler = parseSlot(Sampler))))
    return std::nullopt;
  Rule.Name = *Name;
  return Rule;
}

static Error addShift(StringRef Text, BindingOptions &Options) {
  auto [Class, Amount] = Text.split('=');
  BindingShift Shift;
  const bool HasSpace = consumeSpace(Class, Shift.Space);
  Shift.Counters = Class == "counter";
  Shift.Class =
      Shift.Counters
          ? RegisterClass::U
          : parseEnum<RegisterClass>(Class).value_or(RegisterClass::None);
  if (!HasSpace || Shift.Class == RegisterClass::None ||
      !parseIndex(Amount, Shift.Amount))
    return makeError("'{0}' is not <b|t|s|u|counter>[/space<n>]=<amount>",
                     Text);
  Options.Shifts.push_back(Shift);
  return Error::success();
}

static Error addBinding(StringRef Text, BindingOptions &Options) {
  const auto [Slot, Point] = Text.split('=');
  std::optional<BindingRule> Rule = parseRule(Slot);
  if (!Rule || !(Rule->Choice.Point = parsePoint(Point)))
    return makeError("'{0}' is not <slot>[/space<n>]=<set>.<binding>", Text);
  Options.Rules.push_back(std::move(*Rule));
  return Error::success();
}

static Error addPushConstants(StringRef Text, BindingOptions &Options) {
  std::optional<BindingRule> Rule = parseRule(Text);
  if (!Rule)
    return makeError("'{0}' is not <slot>[/space<n>]", Text);
  Rule->Choice.Descriptor = Descriptor::PushConstants;
  Options.Rules.push_back(std::move(*Rule));
  return Error::success();
}

static Error addDescriptor(StringRef Text, BindingOptions &Options) {
  const auto [Slot, Kind] = Text.split('=');
  std::optional<BindingRule> Rule = parseRule(Slot);
  if (!Rule || !(Rule->Choice.Descriptor = parseEnum<Descriptor>(Kind)))
    return makeError("'{0}' is not <slot>[/space<n>]=<descriptor>", Text);
  Options.Rules.push_back(std::move(*Rule));
  return Error::success();
}

bool BindingOptions::placesAny() const {
  return !Shifts.empty() || !Rules.empty() || Callback || KeepUnused ||
         TexelBuffers || StorageBufferAlignment > 1;
}

Error BindingOptions::set(StringRef Name, StringRef Value) {
  if (Name == "shift" || Name == "bind") {
    for (const StringRef Item : split(Value, ','))
      if (Error E = (Name == "shift" ? addShift : addBinding)(Item, *this))
        return E;
  } else if (Name == "push-constants") {
    return addPushConstants(Value, *this);
  } else if (Name == "descriptor") {
    return addDescriptor(Value, *this);
  } else if (Name == "auto-bind") {
    if (!(FirstAutomatic = parsePoint(Value)))
      return makeError("'{0}' is not <set>.<binding>", Value);
  } else if (Name == "keep-unused" && Value.empty()) {
    KeepUnused = true;
  } else if (Name == "separate-name-spaces" && Value.empty()) {
    SeparateNameSpaces = true;
  } else if (Name == "raw-buffers") {
    if (Value != "storage" && Value != "texel")
      return makeError("'{0}' is neither storage nor texel", Value);
    TexelBuffers = Value == "texel";
  } else if (Name == "storage-buffer-alignment") {
    unsigned Bytes = 0;
    if (!parseIndex(Value, Bytes) || !isPowerOf2_32(Bytes))
      return makeError("'{0}' is not a power of two", Value);
    StorageBufferAlignment = Bytes;
  } else {
    return makeError("unknown parameter '{0}'", Name);
  }
  return Error::success();
}

static void printSlot(raw_ostream &OS, const SlotName &Name) {
  OS << Name.Slot;
  if (Name.Space)
    OS << "/space" << Name.Space;
}

static void printRule(raw_ostream &OS, const BindingRule &Rule) {
  if (Rule.Stage)
    OS << getEnumName(*Rule.Stage) << ':';
  printSlot(OS, Rule.Name);
  if (Rule.Sampler)
    printSlot(OS << '+', *Rule.Sampler);
}

void BindingOptions::print(raw_ostream &OS) const {
  ListSeparator Separator(";");
  for (const BindingShift &Shift : Shifts) {
    OS << Separator << "shift="
       << (Shift.Counters ? StringRef("counter") : getEnumName(Shift.Class));
    if (Shift.Space)
      OS << "/space" << *Shift.Space;
    OS << '=' << Shift.Amount;
  }
  for (const BindingRule &Rule : Rules) {
    if (const std::optional<BindingPoint> &Point = Rule.Choice.Point) {
      printRule(OS << Separator << "bind=", Rule);
      OS << '=' << Point->Set << '.' << Point->Binding;
    }
    if (Rule.Choice.Descriptor) {
      printRule(OS << Separator << "descriptor=", Rule);
      OS << '=' << getEnumName(*Rule.Choice.Descriptor);
    }
  }
  if (FirstAutomatic)
    OS << Separator << "auto-bind=" << FirstAutomatic->Set << '.'
       << FirstAutomatic->Binding;
  if (KeepUnused)
    OS << Separator << "keep-unused";
  if (TexelBuffers)
    OS << Separator << "raw-buffers=texel";
  if (StorageBufferAlignment > 1)
    OS << Separator << "storage-buffer-alignment=" << StorageBufferAlignment;
  if (SeparateNameSpaces)
    OS << Separator << "separate-name-spaces";
}

Expected<BindingOptions> shaderopt::parseBindingOptions(StringRef Parameters) {
  BindingOptions Options;
  for (const StringRef Parameter : split(Parameters, ';')) {
    const auto [Name, Value] = Parameter.split('=');
    if (!Parameter.empty())
      if (Error E = Options.set(Name, Value))
        return E;
  }
  return Options;
}
