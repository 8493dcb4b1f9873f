//===- StateOptions.cpp - Where pipeline state comes from -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the table of pipeline state, and parses and prints its settings.
///
//===----------------------------------------------------------------------===//

#include "StateTable.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;

static constexpr StateType cases(llvm::StringLiteral Names) {
  return {StateType::Choice, 0, Names};
}
static constexpr StateType upTo(unsigned Max) {
  return {StateType::Number, Max};
}
static constexpr StateType Real = {StateType::Real};
static constexpr StateType Swizzle = {StateType::Swizzle};
static constexpr StateType Switch = cases("off on");
static constexpr unsigned FixedOnly = StateInfo::FixedOnly;
static constexpr int FromUniform = StateInfo::FromUniform;

/// The highest number that glslang takes, and so the least likely to be in use.
static constexpr uint32_t SampleCountSpecID = 2046;

/// In the order of StateOwner.
static constexpr llvm::StringLiteral OwnerNames[] = {"texture", "buffer"};

static constexpr StateInfo Table[] = {
#define SHADER_STATE(Key, ...) {__VA_ARGS__},
#include "shaderopt/Transforms/State/StateKeys.def"
};

const StateInfo &shaderopt::getStateInfo(StateKey Key) {
  return Table[llvm::to_underlying(Key)];
}

std::string shaderopt::getStateName(StateId Id) {
  const StateInfo &Info = getStateInfo(Id.Key);
  return Info.Count == 1 ? Info.Name.str()
                         : (Info.Name + Twine(Id.Index)).str();
}

static std::optional<StateKey> findKey(StringRef Name) {
  for (const auto &[Key, Info] : llvm::enumerate(Table))
    if (Info.Name == Name)
      return static_cast<StateKey>(Key);
  return std::nullopt;
}

std::optional<StateId> shaderopt::findState(StringRef Name) {
  const StringRef Stem = Name.take_until(llvm::isDigit);
  const StringRef Digits = Name.drop_front(Stem.size());
  const std::optional<StateKey> Key = findKey(Stem);
  if (!Key)
    return std::nullopt;
  const unsigned Count = getStateInfo(*Key).Count;
  unsigned Index = 0;
  if (Count == 1 ? !Digits.empty()
                 : Digits.getAsInteger(10, Index) || Index >= Count)
    return std::nullopt;
  return StateId(*Key, Index);
}

static Error unknownState(StringRef Name) {
  std::string Names;
  llvm::raw_string_ostream OS(Names);
  llvm::interleaveComma(Table, OS, [&](const StateInfo &Info) {
    OS << Info.Name;
    if (Info.Count > 1)
      OS << "<0-" << Info.Count - 1 << '>';
  });
  return makeError("unknown state '{0}'; the names are {1}", Name, Names);
}

static StateValue getDefault(const StateInfo &Info) {
  StateValue Value;
  if (Info.Default == FromUniform)
    Value.Source = StateSource::Uniform;
  else
    Value.Bits.fill(Info.isReal() ? llvm::bit_cast<uint32_t>(
                                        static_cast<float>(Info.Default))
                                  : Info.Default);
  return Value;
}

/// A pipeline's text cannot hold a comma, so a slash may stand for one.
static Error parseReals(const StateInfo &Info, StringRef Text,
                        StateValue &Value) {
  SmallVector<StringRef, 4> Parts;
  Text.split(Parts, Text.contains('/') ? '/' : ',');
  if (Parts.size() != Info.Components)
    return makeError("it takes {0} number{1}", Info.Components,
                     Info.Components == 1 ? "" : "s, with commas between them");
  for (const auto &[Component, Part] : llvm::enumerate(Parts)) {
    const std::optional<uint32_t> Bits = parseFloat(Part.trim());
    if (!Bits)
      return makeError("'{0}' is not a number", Part);
    Value.Bits[Component] = *Bits;
  }
  return Error::success();
}

static Error parseChoice(const StateType &Type, StringRef Text, uint32_t &Out) {
  if (Type.Cases == Switch.Cases && (Text == "true" || Text == "false")) {
    Out = Text == "true";
    return Error::success();
  }
  SmallVector<StringRef> Cases;
  Type.Cases.split(Cases, ' ');
  if (Text.getAsInteger(10, Out))
    Out = llvm::find(Cases, Text) - Cases.begin();
  if (Out >= Cases.size())
    return makeError("it takes one of {0}", llvm::join(Cases, ", "));
  return Error::success();
}

/// In the order of SwizzleSource, from its second case on.
static constexpr llvm::StringLiteral SwizzleLetters = "01rgba";

static Error parseSwizzle(StringRef Text, uint32_t &Out) {
  if (Text.size() != 4 ||
      Text.find_first_not_of(SwizzleLetters) != StringRef::npos)
    return makeError("it takes four of r, g, b, a, 0 and 1");
  Out = 0;
  for (const auto &[Place, Letter] : llvm::enumerate(Text))
    if (Letter != "rgba"[Place])
      Out |= (llvm::to_underlying(SwizzleSource::Zero) +
              SwizzleLetters.find(Letter))
             << (Place * SwizzleBits);
  return Error::success();
}

static Error parseFixed(const StateInfo &Info, StringRef Text,
                        StateValue &Value) {
  uint32_t &Bits = Value.Bits[0];
  switch (Info.Type.Kind) {
  case StateType::Real:
    return parseReals(Info, Text, Value);
  case StateType::Choice:
    return parseChoice(Info.Type, Text, Bits);
  case StateType::Swizzle:
    return parseSwizzle(Text, Bits);
  case StateType::Number:
    if (Text.getAsInteger(0, Bits) || Bits > Info.Type.Max)
      return makeError("it takes a whole number up to {0}", Info.Type.Max);
    return Error::success();
  }
  llvm_unreachable("no other kind of state");
}

static Error checkSource(const StateInfo &Info, const StateValue &Value) {
  if (Value.Source != StateSource::Fixed && Info.Offset == FixedOnly)
    return makeError("it changes the shader's interface, so it must be fixed; "
                     "give it a constant value");
  const uint64_t End =
      Value.Offset + uint64_t(Info.Count) * Info.Components * sizeof(uint32_t);
  if (Value.Source == StateSource::HostBuffer &&
      (Value.Offset % sizeof(uint32_t) || End > MaxUniformBufferSize))
    return makeError("its offset must be a multiple of 4 in the first 64 KiB");
  return Error::success();
}

static Error parseValue(const StateInfo &Info, StringRef Text,
                        StateValue &Value) {
  Value.Source = StateSource::Fixed;
  if (Text == "uniform") {
    Value.Source = StateSource::Uniform;
  } else if (Text.consume_front("spec:")) {
    Value.Source = StateSource::Specialized;
    if (Text.getAsInteger(10, Value.SpecID) || Value.SpecID > INT32_MAX)
      return makeError("'{0}' is not a specialization constant's number", Text);
  } else if (Text.consume_front("buffer:")) {
    Value.Source = StateSource::HostBuffer;
    if (Text.consumeInteger(10, Value.Set) || !Text.consume_front(".") ||
        Text.consumeInteger(10, Value.Binding) || !Text.consume_front("+") ||
        Text.getAsInteger(10, Value.Offset))
      return makeError("expected buffer:<set>.<binding>+<offset>");
  } else {
    return parseFixed(Info, Text, Value);
  }
  return checkSource(Info, Value);
}

void StateOptions::put(StateId Id, const StateValue &Value) {
  llvm::erase_if(Settings, [&](auto &Old) { return Old.first == Id; });
  Settings.emplace_back(Id, Value);
}

Error StateOptions::set(StringRef Name, const StateValue &Value) {
  const std::optional<StateId> Id = findState(Name);
  if (!Id)
    return unknownState(Name);
  const StateInfo &Info = getStateInfo(Id->Key);
  StateValue Checked = Value;
  if (Value.Source != StateSource::Fixed)
    Checked.Bits = getDefault(Info).Bits;
  Error Err = checkSource(Info, Value);
  if (!Err && Value.Source == StateSource::Fixed && !Info.isReal() &&
      Info.Type.Kind != StateType::Swizzle)
    Err = parseFixed(Info, llvm::utostr(Value.Bits[0]), Checked);
  if (Err)
    return inContext(formatv("state '{0}'", Name), std::move(Err));
  put(*Id, Checked);
  return Error::success();
}

Error StateOptions::set(StringRef Setting) {
  const auto [Name, Text] = Setting.split('=');
  for (const auto &[Owner, Named] : llvm::zip(OwnerNames, Slots))
    if (unsigned Index;
        Name.starts_with(Owner) &&
        llvm::to_integer(Name.substr(Owner.size()), Index, 10) &&
        Index < MaxStateOwners) {
      Named.resize(std::max<size_t>(Named.size(), Index + 1));
      Named[Index] = Text;
      return Error::success();
    }
  const std::optional<StateId> One = findState(Name);
  const std::optional<StateKey> Key = One ? One->Key : findKey(Name);
  if (!Key)
    return unknownState(Name);
  const StateInfo &Info = getStateInfo(*Key);
  StateValue Value = getDefault(Info);
  if (Error Err = parseValue(Info, Text, Value))
    return inContext(formatv("state '{0}'", Setting), std::move(Err));

  for (unsigned N = 0, E = One ? 1 : Info.Count; N != E; ++N) {
    put(One ? *One : StateId(*Key, N), Value);
    Value.Offset += Info.Components * sizeof(uint32_t);
    Value.SpecID += Info.Components;
  }
  return Error::success();
}

StateValue StateOptions::get(StateId Id) const {
  for (const auto &[Known, Value] : Settings)
    if (Known == Id)
      return Value;
  StateValue Value = getDefault(getStateInfo(Id.Key));
  // No number is right for every pipeline, so the host gets to supply it.
  if (Id.Key == StateKey::SampleCount) {
    Value.Source = StateSource::Specialized;
    Value.SpecID = SampleCountSpecID;
  }
  return Value;
}

bool StateOptions::isSet(StateId Id) const {
  return llvm::is_contained(llvm::make_first_range(Settings), Id);
}

bool StateOptions::isAnySet(StateKey Key) const {
  return llvm::any_of(Settings,
                      [&](auto &Each) { return Each.first.Key == Key; });
}

bool StateOptions::mayBeOn(StateId Id) const {
  const StateValue Value = get(Id);
  return Value.Source != StateSource::Fixed || Value.Bits[0];
}

uint16_t StateOptions::getOpenSamplers() const {
  uint16_t Open = 0;
  for (const StateId Id : llvm::make_first_range(Settings))
    if ((Id.Key == StateKey::SamplerDimension ||
         Id.Key == StateKey::SamplerShadow ||
         Id.Key == StateKey::SamplerGather) &&
        mayBeOn(Id))
      Open |= 1 << Id.Index;
  return Open;
}

static void printValue(raw_ostream &OS, const StateInfo &Info,
                       const StateValue &Value) {
  if (Value.Source == StateSource::Uniform) {
    OS << "uniform";
  } else if (Value.Source == StateSource::Specialized) {
    OS << "spec:" << Value.SpecID;
  } else if (Value.Source == StateSource::HostBuffer) {
    OS << "buffer:" << Value.Set << '.' << Value.Binding << '+' << Value.Offset;
  } else if (Info.isReal()) {
    llvm::interleave(
        ArrayRef(Value.Bits).take_front(Info.Components), OS,
        [&](uint32_t Bits) { printFloat(OS, Bits); }, "/");
  } else if (Info.Type.Kind == StateType::Swizzle) {
    for (const auto [Place, Own] : llvm::enumerate(StringRef("rgba"))) {
      const unsigned Source = Value.Bits[0] >> (Place * SwizzleBits) &
                              llvm::maskTrailingOnes<unsigned>(SwizzleBits);
      OS << (Source && Source <= SwizzleLetters.size()
                 ? SwizzleLetters[Source - 1]
                 : Own);
    }
  } else {
    OS << Value.Bits[0];
  }
}

void StateOptions::print(raw_ostream &OS) const {
  llvm::ListSeparator Separator(";");
  for (const auto &[Id, Value] : Settings)
    printValue(OS << Separator << getStateName(Id) << '=', getStateInfo(Id.Key),
               Value);
  for (const auto &[Owner, Named] : llvm::zip(OwnerNames, Slots))
    for (const auto &[Index, Slot] : llvm::enumerate(Named))
      if (!Slot.empty())
        OS << Separator << Owner << Index << '=' << Slot;
  if (KeepsSampleCount)
    OS << Separator << "keep-sample-count";
}

Expected<StateOptions> shaderopt::parseStateOptions(StringRef Params) {
  StateOptions Options;
  for (const StringRef Setting : llvm::split(Params, ';')) {
    if (Setting == "keep-sample-count")
      Options.KeepsSampleCount = true;
    else if (!Setting.empty())
      if (Error Err = Options.set(Setting))
        return Err;
  }
  return Options;
}
