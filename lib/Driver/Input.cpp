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
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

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

Error Input::identify(std::optional<InputFormat> From,
                      const TranslateOptions &Options) {
  if (From && From != InputFormat::LLVM && From != InputFormat::Asm) {
    if (Error E = setFormat(*From))
      return E;
    std::optional<std::string> Text;
    if (!Reader->recognize(Original))
      Text = decodeText(Original);
    return Text && Reader->recognizeText(*Text) ? assemble(*Text, Options)
                                                : Error::success();
  }
  if (!From)
    for (const BuiltFrontend &Built : getBuiltFrontends())
      if (Built.Get().recognize(Original))
        return setFormat(Built.Format);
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
  return explainForeignBytes(Original);
}

static std::optional<InputFormat> findAssemblyLanguage(StringRef Text) {
  for (const BuiltFrontend &Built : getBuiltFrontends())
    if (Built.Get().recognizeText(Text))
      return Built.Format;
  return std::nullopt;
}

Error Input::identifyText(StringRef Text, std::optional<InputFormat> From,
                          const TranslateOptions &Options) {
  std::optional<InputFormat> Language;
  if (From != InputFormat::LLVM)
    Language = findAssemblyLanguage(Text);
  if (!Language && (From ? From == InputFormat::LLVM : isIRText(Text))) {
    IsText = true;
    Converted.assign(Text.bytes_begin(), Text.bytes_end());
    return Error::success();
  }

  // The assembler that the user asked for can say best what is wrong.
  if (!Language)
    Language = getAssembledFormat(Options.Target);
  if (!Language)
    return explainForeignText(Text);
  if (Error E = setFormat(*Language))
    return E;
  return assemble(Text, Options);
}

Error Input::assemble(StringRef Text, const TranslateOptions &Options) {
  IsText = true;
  return Reader->assemble(Text, Options, Converted);
}
