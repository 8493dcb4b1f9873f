//===- Extract.cpp - Shaders inside other files ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Searches a file for the magic numbers of the front ends, and has them parse
/// what follows each. It knows nothing of the file's own layout.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Extract.h"
#include "CArrays.h"
#include "Frontend.h"
#include "Input.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Guard.h"
#include "llvm/Support/Endian.h"
#include <bitset>

using namespace llvm;
using namespace shaderopt;

static constexpr size_t MaxShaders = 1 << 20;
static constexpr size_t MaxWarnings = 16;

/// How often false starts may read each byte, on average. Past that the search
/// skips what a false start has read, which keeps it linear.
static constexpr size_t MaxRereads = 16;

namespace {
class Extractor {
public:
  explicit Extractor(std::optional<InputFormat> Only);

  /// Searches \p Bytes, which are a file or the C array \p Array.
  Error search(ArrayRef<uint8_t> Bytes, StringRef Array = "");

  Extraction Result;

private:
  struct Mark {
    uint32_t Word;
    InputFormat Format;
    const Frontend *Reader;
  };

  Extent tryCandidate(ArrayRef<uint8_t> Rest, size_t Offset, StringRef Array);
  void warn(size_t Offset, StringRef Array, const Twine &Text);

  SmallVector<Mark, 32> Marks;
  /// The last byte of each mark, which rules out most places at once.
  std::bitset<UINT8_MAX + 1> LastBytes;
  std::optional<InputFormat> Only;
};
} // namespace

Extractor::Extractor(std::optional<InputFormat> Only) : Only(Only) {
  // Shaders of other formats are found too, so as to skip what is inside them.
  for (const BuiltFrontend &Built : getBuiltFrontends())
    for (const uint32_t Word : Built.Get().getMagicNumbers()) {
      Marks.push_back({Word, Built.Format, &Built.Get()});
      LastBytes.set(Word >> 24);
    }
}

void Extractor::warn(size_t Offset, StringRef Array, const Twine &Text) {
  if (Result.Warnings.size() < MaxWarnings)
    Result.Warnings.push_back(formatv("byte {0:x}{1}{2}: {3}", Offset,
                                      Array.empty() ? "" : " of ", Array,
                                      Text));
  else if (Result.Warnings.size() == MaxWarnings)
    Result.Warnings.emplace_back("further damaged shaders are not listed");
}

/// Takes the shader that starts \p Rest, if one does.
Extent Extractor::tryCandidate(ArrayRef<uint8_t> Rest, size_t Offset,
                               StringRef Array) {
  const uint32_t Word = support::endian::read32le(Rest.data());
  for (const Mark &M : Marks) {
    if (M.Word != Word)
      continue;
    const Extent Found = M.Reader->measure(Rest);
    if (Found.Kind == Extent::NoShader && Found.Size == 0)
      continue;
    if (Found.Kind == Extent::CutShort)
      warn(Offset, Array, "a shader is left out because it is cut short");
    if (Found.Kind != Extent::Whole)
      return Found;
    const ArrayRef<uint8_t> Bytes = Rest.take_front(Found.Size);
    if (Error E = M.Reader->checkSyntax(Bytes)) {
      warn(Offset, Array,
           "a " + getName(M.Format) +
               " shader is left out because it does not parse: " +
               toString(std::move(E)));
      return {Extent::NoShader, Found.Size};
    }
    if (Only.value_or(M.Format) == M.Format)
      Result.Shaders.push_back({M.Format, Array.str(), Offset, Bytes.vec()});
    return Found;
  }
  return {};
}

Error Extractor::search(ArrayRef<uint8_t> Bytes, StringRef Array) {
  constexpr size_t MarkSize = sizeof(uint32_t);
  const size_t Budget = MaxRereads * Bytes.size();
  size_t ReadInVain = 0;
  for (size_t Offset = 0; Offset + MarkSize <= Bytes.size();) {
    if (!LastBytes[Bytes[Offset + MarkSize - 1]]) {
      ++Offset;
      continue;
    }
    const Extent Found = tryCandidate(Bytes.drop_front(Offset), Offset, Array);
    if (Result.Shaders.size() > MaxShaders)
      return makeError(
          pastLimit("the input holds more than the limit of {0} shaders"),
          MaxShaders);
    if (Found.Kind == Extent::Whole) {
      Offset += Found.Size;
      continue;
    }
    const bool WasInBudget = ReadInVain <= Budget;
    ReadInVain += Found.Size;
    if (WasInBudget && ReadInVain > Budget)
      Result.Warnings.push_back(formatv(
          "byte {0:x}: so many damaged shaders overlap that the search no "
          "longer looks inside them, and may miss a shader",
          Offset));
    Offset += WasInBudget ? 1 : std::max<size_t>(Found.Size, 1);
  }
  return Error::success();
}

Expected<Extraction>
shaderopt::extractShaders(ArrayRef<uint8_t> File,
                          std::optional<InputFormat> Only) {
  return guard([&]() -> Expected<Extraction> {
    Extractor Finder(Only);
    const auto Search = [&](StringRef Array, ArrayRef<uint8_t> Bytes) {
      return Finder.search(Bytes, Array);
    };
    const std::optional<std::string> Text = decodeText(File);
    if (Error E = Text ? forEachCArray(*Text, Search) : Finder.search(File))
      return E;
    return std::move(Finder.Result);
  });
}
