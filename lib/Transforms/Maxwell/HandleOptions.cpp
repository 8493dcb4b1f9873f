//===- HandleOptions.cpp - What a slot holds, as text ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses the values of --texture, --image and --buffers into preset answers of
/// the host.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/HandleOptions.h"
#include "shaderopt/IR/Enums.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// In the order of TextureShape.
static constexpr StringLiteral Shapes[] = {"1d",       "1d_array",   "2d",
                                           "2d_array", "2d_ms",      "3d",
                                           "cube",     "cube_array", "buffer"};

/// Takes ":c2:0x20" from the front of \p Text.
static std::optional<Place> takePlace(StringRef &Text) {
  unsigned Bank, Offset;
  if (!Text.consume_front(":c") || Text.consumeInteger(10, Bank) ||
      !Text.consume_front(":0x") || Text.consumeInteger(16, Offset) ||
      Bank >= NumBanks || Offset >= MaxBankSize)
    return std::nullopt;
  return makePlace(Bank, Offset);
}

/// Takes "tex:c2:0x20=" from the front of \p Text.
static Expected<HandleSource> takeSlot(StringRef &Text, StringRef Kind) {
  if (Text.consume_front((Kind + ":pool=").str()))
    return PoolSource;
  std::optional<Place> First, Second = 0;
  if (Text.consume_front(Kind) && (First = takePlace(Text)) &&
      Text.starts_with(":"))
    Second = takePlace(Text);
  if (!First || !Second || !Text.consume_front("="))
    return makeError("expected a slot such as {0}:c2:0x20, and '='", Kind);
  if (*Second && *Second < *First)
    std::swap(First, Second);
  return makeHandleSource(*First, *Second);
}

static std::optional<std::pair<Topic, uint32_t>> parseKey(StringRef Key,
                                                          bool IsImage) {
  bool IsCount = Key.consume_front("count:");
  if (uint32_t Number; IsCount || Key.consume_front("stride:")) {
    unsigned Radix = Key.consume_front("0x") ? 16 : 10;
    if (Key.getAsInteger(Radix, Number))
      return std::nullopt;
    return {{IsCount ? Topic::TextureCount : Topic::TextureStride, Number}};
  }
  if (const auto *Shape = find(Shapes, Key); Shape != std::end(Shapes))
    return {
        {IsImage ? Topic::ImageShape : Topic::TextureShape, Shape - Shapes}};
  if (const auto *Type = find(NumberTypeNames, Key);
      !IsImage && Type != std::end(NumberTypeNames))
    return {{Topic::TextureType, Type - NumberTypeNames}};
  if (auto Format = parseEnum<ImageFormat>(Key); IsImage && Format)
    return {{Topic::ImageFormat, uint32_t(*Format)}};
  return std::nullopt;
}

Error maxwell::describeSlot(Host &Outside, StringRef Kind, StringRef Text) {
  Expected<HandleSource> Source = takeSlot(Text, Kind);
  if (!Source)
    return Source.takeError();
  bool IsImage = Kind == "img";
  SmallVector<StringRef, 4> Keys;
  Text.split(Keys, ',');
  for (StringRef Key : Keys) {
    auto Preset = parseKey(Key, IsImage);
    if (!Preset)
      return makeError("'{0}' is not {1}, count:N, stride:N or one of {2}", Key,
                       IsImage ? "a format"
                               : join(ArrayRef(NumberTypeNames), ", "),
                       join(ArrayRef(Shapes), ", "));
    Outside.Presets[{Preset->first, *Source}] = Preset->second;
  }
  return Error::success();
}

Expected<Host> maxwell::parseHandleOptions(StringRef Text) {
  Host Outside;
  SmallVector<StringRef, 4> Slots;
  Text.split(Slots, ';', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (StringRef Slot : Slots) {
    if (Slot == "lenient")
      Outside.Lenient = true;
    else if (Error E = describeSlot(
                 Outside, Slot.starts_with("img") ? "img" : "tex", Slot))
      return E;
  }
  return Outside;
}

Error maxwell::addBuffer(Host &Outside, StringRef Slot) {
  std::optional<Place> Where;
  if (!Slot.consume_front("buf") || !(Where = takePlace(Slot)) || !Slot.empty())
    return makeError("expected a slot such as buf:c0:0x310");
  uint64_t Number = 0;
  while (!Outside.Presets.try_emplace({Topic::Buffer, Number}, *Where).second)
    ++Number;
  return Error::success();
}

Expected<Host> maxwell::parseBufferOptions(StringRef Text) {
  Host Outside;
  SmallVector<StringRef, 4> Slots;
  Text.split(Slots, ';', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (StringRef Slot : Slots) {
    if (Slot == "addresses")
      Outside.Presets[{Topic::DeviceAddresses}] = 1;
    else if (Error E = addBuffer(Outside, Slot))
      return E;
  }
  return Outside;
}
