//===- Extract.cpp - Writes the shaders inside files ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names and writes the shaders that the library finds in one input.
///
//===----------------------------------------------------------------------===//

#include "Extract.h"
#include "Files.h"
#include "shaderopt/Driver/Extract.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

static StringRef getExtension(InputFormat Format) {
  if (Format == InputFormat::SPIRV)
    return "spv";
  return Format == InputFormat::Maxwell ? "dksh" : getName(Format);
}

Error tool::extractToFiles(ArrayRef<uint8_t> Bytes, StringRef Stem,
                           const Invocation &Work, OutputWriter &Writer,
                           std::vector<std::string> &Written,
                           std::vector<std::string> &Warnings) {
  Expected<Extraction> Found = extractShaders(Bytes, Work.Options.From);
  if (!Found)
    return Found.takeError();
  Warnings = std::move(Found->Warnings);
  if (Found->Shaders.empty())
    return makeError("the input holds no shader bytecode; if it is compressed, "
                     "unpack it first");

  // Numbers of one width sort in the order of the file.
  const size_t Width = utostr(Found->Shaders.size() - 1).size();
  std::vector<std::string> Paths;
  for (const auto [Index, Shader] : enumerate(Found->Shaders)) {
    std::string Number = utostr(Index);
    Number.insert(0, Width - Number.size(), '0');
    const std::string Place = Shader.Array.empty()
                                  ? formatv("{0:x}", Shader.Offset).str()
                                  : Shader.Array;
    Paths.push_back(formatv("{0}.{1}.{2}.{3}", Stem, Number, Place,
                            getExtension(Shader.Format)));
    if (Error E = Work.Protected.checkOutput(Paths.back()))
      return E;
  }
  for (const auto [Path, Shader] : zip_equal(Paths, Found->Shaders))
    if (Error E = Writer.write({{Path, toStringRef(ArrayRef(Shader.Bytes))}}))
      return E;
  append_range(Written, Paths);
  return Error::success();
}
