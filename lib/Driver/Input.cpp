//===- Input.cpp - What an input is ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Asks each front end whether an input is its own, first as bytecode and then
/// as text.
///
//===----------------------------------------------------------------------===//

#include "Input.h"
#include "Checksum.h"
#include "ForeignFiles.h"
#include "Frontend.h"
#include "ReadIR.h"
#include "shaderopt/Driver/Extract.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace shaderopt;

std::optional<std::string> shaderopt::decodeText(ArrayRef<uint8_t> Bytes) {
  StringRef Raw = toStringRef(Bytes);
  std::string Wide;
  ArrayRef<char> Chars(Raw.data(), Raw.size());
  if (hasUTF16ByteOrderMark(Chars)) {
    // The copy is aligned, which the caller's bytes need not be.
    std::vector<char> Aligned = Chars.vec();
    if (!convertUTF16ToUTF8String(Aligned, Wide))
      return std::nullopt;
    Raw = Wide;
  }
  Raw.consume_front("\xEF\xBB\xBF");
  Raw = Raw.rtrim(StringRef("\0\x1A", 2));
  if (any_of(Raw, [](unsigned char C) { return C < '\t'; }))
    return std::nullopt;

  std::string Text;
  Text.reserve(Raw.size());
  while (!Raw.empty()) {
    const StringRef Line = Raw.take_front(Raw.find('\r'));
    Text += Line;
    if (Line.size() == Raw.size())
      break;
    // A file that was converted twice has two CRs before each LF.
    Raw = Raw.drop_front(Line.size() + 1);
    if (!Raw.consume_front("\r\n"))
      Raw.consume_front("\n");
    Text += '\n';
  }
  return Text;
}

/// Whether the first line that is not a comment starts as LLVM's text does.
static bool isIRText(StringRef Text) {
  while ((Text = Text.ltrim()).starts_with(";"))
    Text = Text.split('\n').second;
  static constexpr StringLiteral Starts[] = {
      "source_filename", "target", "define", "declare", "attributes", "%", "!"};
  // Maxwell assembly may start with `@` too, but no `=` follows its predicate.
  if (Text.starts_with("@"))
    return Text.drop_until([](char C) { return isSpace(C) || C == '='; })
        .ltrim()
        .starts_with("=");
  return any_of(Starts,
                [&](StringRef Start) { return Text.starts_with(Start); });
}

std::optional<InputFormat> shaderopt::getAssembledFormat(OutputFormat Target) {
  switch (Target) {
  case OutputFormat::DXBC:
    return InputFormat::DXBC;
  case OutputFormat::D3DBC:
    return InputFormat::D3DBC;
  case OutputFormat::Maxwell:
    return InputFormat::Maxwell;
  default:
    return std::nullopt;
  }
}

Expected<Input> Input::open(ArrayRef<uint8_t> Bytes,
                            const TranslateOptions &Options) {
  if (Bytes.empty())
    return makeError("the input is empty");
  if (Bytes.size() > MaxInputSize)
    return makeError(pastLimit("the input is larger than the limit of {0} MiB"),
                     MaxInputSize >> 20);
  Input In(Bytes);
  if (Error E = In.identify(Options.From, Options))
    return E;
  if (!Options.Original.empty() && !In.IsText)
    return makeError(wrongUsage("--original completes a listing, but the input "
                                "is bytecode; leave the option out"));
  return In;
}

Error Input::setFormat(InputFormat NewFormat) {
  Expected<const Frontend &> Found = findFrontend(NewFormat);
  if (!Found)
    return Found.takeError();
  Format = NewFormat;
  Reader = &*Found;
  return Error::success();
}

static Error refuseSeveral(size_t Count) {
  return makeError("the input holds {0} shaders: write them to a folder with "
                   "'--extract -o <folder>', and translate those",
                   Count);
}

/// Takes the one shader that is inside the input, if there is any.
Error Input::extract(std::optional<InputFormat> From) {
  Expected<Extraction> Found = extractShaders(Original, From);
  if (!Found)
    return Found.takeError();
  Warnings = std::move(Found->Warnings);
  if (Found->Shaders.size() > 1)
    return refuseSeveral(Found->Shaders.size());
  if (Found->Shaders.empty())
    return Error::success();
  IsExtracted = true;
  append_range(Converted, Found->Shaders.front().Bytes);
  return setFormat(Found->Shaders.front().Format);
}

/// Looks for further shaders in an input that starts as bytecode does.
Error Input::identifyBytecode(InputFormat Recognized,
                              const TranslateOptions &Options) {
  if (Error E = setFormat(Recognized))
    return E;
  if (Options.FirstShader)
    return Error::success();
  const Extent First = Reader->measure(Original);
  if (First.Kind == Extent::CutShort ||
      (First.Kind == Extent::Whole && First.Size == Original.size()))
    return Error::success();
  if (First.Kind == Extent::NoShader) {
    // A damaged shader must get its own error, and not give way to another.
    const bool IsDamaged =
        First.Size && is_contained(Reader->getMagicNumbers(),
                                   support::endian::read32le(Original.data()));
    return IsDamaged ? Error::success() : extract(Options.From);
  }
  Expected<Extraction> Rest = extractShaders(Original, Options.From);
  if (!Rest)
    return Rest.takeError();
  Warnings = std::move(Rest->Warnings);
  const size_t Others = count_if(Rest->Shaders, [&](const FoundShader &S) {
    return S.Offset >= First.Size;
  });
  if (Others)
    return refuseSeveral(1 + Others);
  // SPIR-V's reader takes every word for a part of the module.
  if (Recognized == InputFormat::SPIRV && !Rest->Shaders.empty()) {
    Warnings.push_back(
        formatv("the module ends at byte {0:x}, and what follows is ignored",
                First.Size));
    IsExtracted = true;
    append_range(Converted, Original.take_front(First.Size));
  }
  return Error::success();
}

/// Whether the input may be a C header whose array holds the bytecode. That is
/// more exact than the listing above it, which only an assembler wants.
static bool prefersArray(StringRef Text, const TranslateOptions &Options) {
  return !getAssembledFormat(Options.Target) && Text.contains("#if 0");
}

/// The listing in a header from `fxc /Fh` or `dxc -Fh`, with the same line
/// numbers; or else \p Text.
static StringRef getListing(StringRef Text) {
  StringRef Listing = Text;
  if (!Listing.consume_front("#if 0") || !Listing.starts_with("\n"))
    return Text;
  return Listing.take_front(Listing.find("\n#endif"));
}

Error Input::identify(std::optional<InputFormat> From,
                      const TranslateOptions &Options) {
  if (From && From != InputFormat::LLVM && From != InputFormat::Asm) {
    if (Error E = setFormat(*From))
      return E;
    if (Reader->recognize(Original))
      return identifyBytecode(*From, Options);
    const std::optional<std::string> Text = decodeText(Original);
    const bool IsListing = Text && Reader->recognizeText(getListing(*Text));
    // Raw Maxwell code has no magic number, and may hold any bytes.
    if (!Options.FirstShader && From != InputFormat::Maxwell &&
        (!IsListing || prefersArray(*Text, Options)))
      if (Error E = extract(From))
        return E;
    return IsListing && !IsExtracted ? assemble(*Text, Options)
                                     : Error::success();
  }

  if (!From)
    for (const BuiltFrontend &Built : getBuiltFrontends())
      if (Built.Get().recognize(Original))
        return identifyBytecode(Built.Format, Options);
  if (From != InputFormat::Asm && isShaderBitcode(Original)) {
    if (From || hasChecksum(toStringRef(Original)))
      return Error::success();
    return makeError("the input is LLVM bitcode without shader-opt's checksum, "
                     "and LLVM's reader can crash on a damaged file: give the "
                     "IR as text, or use --from=llvm if you trust the file");
  }

  if (std::optional<std::string> Text = decodeText(Original))
    return identifyText(*Text, From, Options);
  if (From)
    return makeError(wrongUsage("the input is not what --from={0} reads"),
                     getName(*From));
  if (Error E = extract(From); E || IsExtracted)
    return E;
  return Warnings.empty() ? explainForeignBytes(Original)
                          : makeError("{0}", Warnings.front());
}

static std::optional<InputFormat> findAssemblyLanguage(StringRef Text) {
  std::optional<InputFormat> Found;
  for (const BuiltFrontend &Built : getBuiltFrontends())
    // The listing of a `level_9` container starts with its Direct3D 9 code.
    if ((!Found ||
         (Found == InputFormat::D3DBC && Built.Format == InputFormat::DXBC)) &&
        Built.Get().recognizeText(Text))
      Found = Built.Format;
  return Found;
}

Error Input::identifyText(StringRef Text, std::optional<InputFormat> From,
                          const TranslateOptions &Options) {
  std::optional<InputFormat> Language;
  if (From != InputFormat::LLVM)
    Language = findAssemblyLanguage(getListing(Text));
  if (!From && (Language ? prefersArray(Text, Options) : !isIRText(Text)))
    if (Error E = extract(From); E || IsExtracted)
      return E;
  if (!Language && (From ? From == InputFormat::LLVM : isIRText(Text))) {
    IsText = true;
    Converted.assign(Text.bytes_begin(), Text.bytes_end());
    return Error::success();
  }

  // The assembler that the user asked for can say best what is wrong.
  if (!Language)
    Language = getAssembledFormat(Options.Target);
  if (!Language)
    return Warnings.empty() ? explainForeignText(Text)
                            : makeError("{0}", Warnings.front());
  if (Error E = setFormat(*Language))
    return E;
  return assemble(Text, Options);
}

Error Input::assemble(StringRef Text, const TranslateOptions &Options) {
  IsText = true;
  const StringRef Listing = getListing(Text);
  Error E = Reader->assemble(Listing, Options, Converted, Warnings,
                             Options.DebugLines ? &Starts : nullptr);
  if (!Starts.empty())
    Assembly = Text;
  for (size_t &Start : Starts)
    Start += Listing.data() - Text.data();
  return E;
}
