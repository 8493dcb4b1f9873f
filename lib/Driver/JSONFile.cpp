//===- JSONFile.cpp - Reads a JSON file -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses a JSON file. It decodes the text and limits its nesting depth before
/// LLVM's parser sees it.
///
//===----------------------------------------------------------------------===//

#include "JSONFile.h"
#include "Input.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;

/// LLVM's JSON parser recurses. A reflection nests 7 deep.
static constexpr unsigned MaxDepth = 32;

static bool nestsTooDeep(StringRef Text) {
  unsigned Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    const char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString && C == '\\')
      ++I;
    else if (InString)
      continue;
    else if (C == '[' || C == '{')
      ++Depth;
    else if ((C == ']' || C == '}') && Depth)
      --Depth;
  }
  return Depth > MaxDepth;
}

Expected<json::Value> shaderopt::parseJSONFile(ArrayRef<uint8_t> Bytes) {
  const std::optional<std::string> Text = decodeText(Bytes);
  if (!Text)
    return makeError("the file is not text");
  if (nestsTooDeep(*Text))
    return makeError(pastLimit("the JSON nests deeper than the limit of {0}"),
                     MaxDepth);
  return json::parse(*Text);
}
