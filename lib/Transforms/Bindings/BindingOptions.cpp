//===- BindingOptions.cpp - Where resources go ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and prints the binding options.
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

static Error addImageFormat(StringRef Text, BindingOptions &Options) {
  const auto [Slot, Format] = Text.split('=');
  const std::optional<SlotName> Name = parseSlot(Slot);
  const std::optional<ImageFormat> Known = parseEnum<ImageFormat>(Format);
  if (!Name || !Known || Known == ImageFormat::Unknown)
    return makeError("'{0}' is not <slot>[/space<n>]=<format>, with a format "
                     "as GLSL spells it, such as rgba8",
                     Text);
  Options.ImageFormats.push_back({*Name, *Known});
  return Error::success();
}

/// Reads `<class><register>[.counter][/space<n>]`.
static bool parseRegister(StringRef Text, RegisterRange &Range) {
  std::optional<unsigned> Space;
  if (!consumeSpace(Text, Space))
    return false;
  Range.Space = Space.value_or(0);
  Range.IsCounter = Text.consume_back(".counter");
  Range.Class =
      parseEnum<RegisterClass>(Text.take_front()).value_or(RegisterClass::None);
  return Range.Class != RegisterClass::None &&
         to_integer(Text.drop_front(), Range.Register, 10);
}

static bool parseField(StringRef Key, StringRef Value, PushRange &Range) {
  return (Key == "offset" || Key == "size") &&
         to_integer(Value, Key == "size" ? Range.Size : Range.Offset, 10);
}

static bool parseField(StringRef Key, StringRef Value, DescriptorRange &Range) {
  if (Key == "buffers" || Key == "images") {
    Range.Holds = Key == "buffers" ? DescriptorRange::Views::Buffers
                                   : DescriptorRange::Views::Images;
    return Value.empty();
  }
  if (Key == "at") {
    Range.Point = parsePoint(Value).value_or(BindingPoint());
    return parsePoint(Value).has_value();
  }
  if (Key == "with") {
    Range.IsCombined = true;
    return Value == "none" || parseRegister(Value, Range.Sampler.emplace());
  }
  if (Key == "atomic")
    return to_integer(Value, Range.AtomicOffset.emplace(), 10);
  if (Key == "offset-at")
    return to_integer(Value, Range.OffsetAt.emplace(), 10);
  return (Key == "offset" || Key == "count") &&
         to_integer(Value, Key == "count" ? Range.Count : Range.Offset, 10);
}

template <typename RangeT>
static Error addRange(StringRef Text, StringRef Required,
                      std::vector<RangeT> &Ranges) {
  RangeT Range;
  const auto [Register, Fields] = Text.split(':');
  if (!parseRegister(Register, Range) || !Fields.contains(Required))
    return makeError("'{0}' must start with a register, such as b0 or "
                     "t3/space1, and have the field ':{1}'",
                     Text, Required);
  for (const StringRef Field : split(Fields, ':')) {
    if (const std::optional<Stage> Only = parseEnum<Stage>(Field))
      Range.Stage = Only;
    else if (!parseField(Field.split('=').first, Field.split('=').second,
                         Range))
      return makeError(
          "'{0}' has the field '{1}', which is unknown or has an invalid value",
          Text, Field);
  }
  Ranges.push_back(Range);
  return Error::success();
}

static Error setSwitch(StringRef Value, StringRef Off, StringRef On,
                       bool &Out) {
  if (Value != Off && Value != On)
    return makeError("'{0}' is neither {1} nor {2}", Value, Off, On);
  Out = Value == On;
  return Error::success();
}

bool BindingOptions::placesAny() const {
  return !Shifts.empty() || !Rules.empty() || Callback || KeepUnused ||
         TexelReads || TexelWrites || TexelCounters || LoadsR32 ||
         !ImageFormats.empty() || StorageBufferAlignment > 1;
}

Error BindingOptions::set(StringRef Name, StringRef Value) {
  if (Name == "shift" || Name == "bind") {
    for (const StringRef Item : split(Value, ','))
      if (Error E = (Name == "shift" ? addShift : addBinding)(Item, *this))
        return E;
  } else if (Name == "image-format") {
    for (const StringRef Item : split(Value, ','))
      if (Error E = addImageFormat(Item, *this))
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
    if (!is_contained({"storage", "texel", "texel-reads"}, Value))
      return makeError("'{0}' is not one of storage, texel, texel-reads",
                       Value);
    TexelReads = Value != "storage";
    TexelWrites = Value == "texel";
  } else if (Name == "counters") {
    return setSwitch(Value, "storage", "texel", TexelCounters);
  } else if (Name == "typed-loads") {
    return setSwitch(Value, "any", "r32", LoadsR32);
  } else if (Name == "range") {
    return addRange(Value, "at=", Ranges);
  } else if (Name == "push-range") {
    return addRange(Value, "size=", PushRanges);
  } else if (Name == "storage-buffer-alignment") {
    unsigned Bytes = 0;
    if (!parseIndex(Value, Bytes) || !isPowerOf2_32(Bytes))
      return makeError("'{0}' is not a power of two", Value);
    StorageBufferAlignment = Bytes;
  } else {
    return makeError("unknown parameter '{0}'; expected a binding option such "
                     "as bind, shift or auto-bind",
                     Name);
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

static void printRegister(raw_ostream &OS, const RegisterRange &Range) {
  printSlot(OS, {(getEnumName(Range.Class) + Twine(Range.Register) +
                  (Range.IsCounter ? ".counter" : ""))
                     .str(),
                 Range.Space});
  if (Range.Stage)
    OS << ':' << getEnumName(*Range.Stage);
}

static void printRange(raw_ostream &OS, const DescriptorRange &Range) {
  printRegister(OS, Range);
  OS << ":count=" << Range.Count << ":at=" << Range.Point.Set << '.'
     << Range.Point.Binding << ":offset=" << Range.Offset;
  if (Range.AtomicOffset)
    OS << ":atomic=" << *Range.AtomicOffset;
  if (Range.OffsetAt)
    OS << ":offset-at=" << *Range.OffsetAt;
  if (Range.Holds != DescriptorRange::Views::All)
    OS << (Range.Holds == DescriptorRange::Views::Buffers ? ":buffers"
                                                          : ":images");
  if (Range.Sampler)
    printRegister(OS << ":with=", *Range.Sampler);
  else if (Range.IsCombined)
    OS << ":with=none";
}

void BindingOptions::print(raw_ostream &OS) const {
  ListSeparator Separator(";");
  for (const DescriptorRange &Range : Ranges)
    printRange(OS << Separator << "range=", Range);
  for (const PushRange &Range : PushRanges) {
    printRegister(OS << Separator << "push-range=", Range);
    OS << ":offset=" << Range.Offset << ":size=" << Range.Size;
  }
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
  if (TexelReads)
    OS << Separator
       << (TexelWrites ? "raw-buffers=texel" : "raw-buffers=texel-reads");
  if (TexelCounters)
    OS << Separator << "counters=texel";
  if (LoadsR32)
    OS << Separator << "typed-loads=r32";
  for (const auto &[Slot, Format] : ImageFormats) {
    printSlot(OS << Separator << "image-format=", Slot);
    OS << '=' << getEnumName(Format);
  }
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
