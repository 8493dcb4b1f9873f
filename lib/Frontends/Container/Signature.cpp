//===- Signature.cpp - Signature parts ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the input, output and patch constant signatures, in each of
/// their layouts.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Container/Signature.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;

namespace {

struct PartVariant {
  StringLiteral Name;
  SignatureKind Kind;
  SignatureLayout Layout;
};

struct SignatureHeader {
  ulittle32_t Count, RowsOffset;
};

} // namespace

/// For each kind, from the narrowest layout to the widest.
static constexpr PartVariant Variants[] = {
    {"ISGN", SignatureKind::Input, SignatureLayout::Basic},
    {"ISG1", SignatureKind::Input, SignatureLayout::WithPrecision},
    {"OSGN", SignatureKind::Output, SignatureLayout::Basic},
    {"OSG5", SignatureKind::Output, SignatureLayout::WithStream},
    {"OSG1", SignatureKind::Output, SignatureLayout::WithPrecision},
    {"PCSG", SignatureKind::PatchConstant, SignatureLayout::Basic},
    {"PSG1", SignatureKind::PatchConstant, SignatureLayout::WithPrecision},
};

/// Each layout adds one word to the one before.
static unsigned wordsPerRow(SignatureLayout Layout) {
  constexpr unsigned BasicWords = 6;
  return BasicWords + static_cast<unsigned>(Layout);
}

static Expected<SignatureElement> readRow(const ByteReader &Data,
                                          const ulittle32_t *Word,
                                          SignatureLayout Layout) {
  SignatureElement Element;
  if (Layout != SignatureLayout::Basic)
    Element.Stream = *Word++;
  if (Error E = Data.string(*Word++, "a semantic").moveInto(Element.Name))
    return E;
  Element.SemanticIndex = *Word++;
  Element.Value = static_cast<SystemValue>(Word++->value());
  Element.Type = static_cast<ComponentType>(Word++->value());
  Element.Register = *Word++;
  const uint32_t Masks = *Word++;
  Element.Mask = Masks;
  Element.AccessMask = Masks >> 8;
  if (Layout == SignatureLayout::WithPrecision)
    Element.Precision = static_cast<MinPrecision>(Word->value());
  return Element;
}

static Error readRows(const ByteReader &Data, Signature &Sig) {
  Expected<const SignatureHeader &> Header =
      Data.object<SignatureHeader>(0, "a signature's header");
  if (!Header)
    return Header.takeError();
  if (Header->Count > Signature::MaxElements)
    return errorAt(Data.fileOffset(),
                   pastLimit("a signature has {0} elements; the limit is {1}"),
                   Header->Count.value(), Signature::MaxElements);
  const size_t Stride = wordsPerRow(Sig.Layout);
  Expected<ArrayRef<ulittle32_t>> Words = Data.array<ulittle32_t>(
      Header->RowsOffset, Header->Count * Stride, "a signature");
  if (!Words)
    return Words.takeError();
  Sig.Elements.resize(Header->Count);
  for (auto [Row, Element] : enumerate(Sig.Elements))
    if (Error E = readRow(Data, &(*Words)[Row * Stride], Sig.Layout)
                      .moveInto(Element))
      return E;
  return Error::success();
}

Expected<Signature> container::readSignature(const Container &File,
                                             SignatureKind Kind) {
  Signature Sig;
  for (const PartVariant &Variant : reverse(Variants)) {
    const Part *Found =
        Variant.Kind == Kind ? File.find(Variant.Name) : nullptr;
    if (!Found)
      continue;
    Sig.Present = true;
    Sig.Layout = Variant.Layout;
    if (Error E = readRows(Found->Data, Sig))
      return E;
    break;
  }
  return Sig;
}

static const PartVariant &chooseVariant(const Signature &Sig,
                                        SignatureKind Kind) {
  SignatureLayout Needed = Sig.Layout;
  for (const SignatureElement &Element : Sig.Elements) {
    if (Element.Stream != 0)
      Needed = std::max(Needed, SignatureLayout::WithStream);
    if (Element.Precision != MinPrecision::Default)
      Needed = SignatureLayout::WithPrecision;
  }
  return *find_if(Variants, [&](const PartVariant &Variant) {
    return Variant.Kind == Kind && Variant.Layout >= Needed;
  });
}

Part container::writeSignature(const Signature &Sig, SignatureKind Kind,
                               SmallVectorImpl<uint8_t> &Storage) {
  const PartVariant &Variant = chooseVariant(Sig, Kind);
  const size_t NamesOffset =
      sizeof(SignatureHeader) +
      Sig.Elements.size() * wordsPerRow(Variant.Layout) * sizeof(uint32_t);
  SmallVector<uint8_t, 0> Names;
  StringMap<uint32_t> NameOffsets;

  Storage.clear();
  appendU32(Storage, Sig.Elements.size());
  appendU32(Storage, sizeof(SignatureHeader));
  for (const SignatureElement &Element : Sig.Elements) {
    auto [Name, IsNew] =
        NameOffsets.try_emplace(Element.Name, NamesOffset + Names.size());
    if (IsNew) {
      append_range(Names, Element.Name.bytes());
      Names.push_back(0);
    }
    if (Variant.Layout != SignatureLayout::Basic)
      appendU32(Storage, Element.Stream);
    appendU32(Storage, Name->second);
    appendU32(Storage, Element.SemanticIndex);
    appendU32(Storage, static_cast<uint32_t>(Element.Value));
    appendU32(Storage, static_cast<uint32_t>(Element.Type));
    appendU32(Storage, Element.Register);
    appendU32(Storage, Element.Mask | Element.AccessMask << 8);
    if (Variant.Layout == SignatureLayout::WithPrecision)
      appendU32(Storage, static_cast<uint32_t>(Element.Precision));
  }
  Storage.append(Names);
  // fxc fills with this byte.
  constexpr uint8_t Padding = 0xab;
  Storage.resize(alignTo(Storage.size(), sizeof(uint32_t)), Padding);
  return {Variant.Name, ByteReader(Storage)};
}
