//===- CArrays.cpp - Arrays of numbers in C source ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits C source into tokens, and collects the lists of integers. Text that
/// is no such list is passed over, so there are no syntax errors.
///
//===----------------------------------------------------------------------===//

#include "CArrays.h"
#include "shaderopt/Support/ByteReader.h"
#include "llvm/ADT/StringExtras.h"
#include <vector>

using namespace llvm;
using namespace shaderopt;

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Skips the directive that starts \p Text, and the block that an `#if 0`
/// hides.
static void skipDirective(StringRef &Text) {
  size_t Depth = 0;
  do {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    if (Line = Line.ltrim(); !Line.consume_front("#"))
      continue;
    const auto [Name, Operands] = getToken(Line);
    if (Name.starts_with("if") && (Depth || getToken(Operands).first == "0"))
      ++Depth;
    else if (Depth &&
             (Name == "endif" || (Depth == 1 && Name.starts_with("el"))))
      --Depth;
  } while (Depth && !Text.empty());
}

/// Takes a word or one other character. At the end the result is empty.
static StringRef takeToken(StringRef &Text) {
  for (;;) {
    Text = Text.ltrim();
    if (Text.starts_with("#"))
      skipDirective(Text);
    else if (Text.consume_front("//"))
      Text = Text.split('\n').second;
    else if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else
      break;
  }
  const StringRef Token = Text.take_front(
      std::max<size_t>(Text.take_while(isWordCharacter).size(), 1));
  Text = Text.drop_front(Token.size());
  return Token;
}

static SmallVector<uint8_t, 0> toBytes(ArrayRef<uint32_t> Values) {
  const auto FitsByte = [](uint32_t Value) {
    return isUInt<8>(Value) || isInt<8>(static_cast<int32_t>(Value));
  };
  if (all_of(Values, FitsByte))
    return SmallVector<uint8_t, 0>(Values);
  SmallVector<uint8_t, 0> Bytes;
  for (const uint32_t Value : Values)
    appendU32(Bytes, Value);
  return Bytes;
}

Error shaderopt::forEachCArray(
    StringRef Text, function_ref<Error(StringRef, ArrayRef<uint8_t>)> Visit) {
  constexpr size_t MaxNameLength = 64;
  // The name is the last word outside brackets before the brace.
  StringRef Name = "array";
  std::vector<uint32_t> Values;
  bool InList = false, InBrackets = false, IsNegative = false;
  for (StringRef Token; !(Token = takeToken(Text)).empty();) {
    uint32_t Value = 0;
    const bool Negates = std::exchange(IsNegative, Token == "-");
    if (Token == "{") {
      InList = true;
      Values.clear();
    } else if (InList && Token == "}") {
      InList = false;
      if (Error E = Visit(Name, toBytes(Values)))
        return E;
    } else if (InList && !Token.rtrim("uUlL").getAsInteger(0, Value)) {
      Values.push_back(Negates ? 0 - Value : Value);
    } else if (Token != "," && Token != "-") {
      InList = false;
      InBrackets = Token == "[" || (InBrackets && Token != "]");
      if (!InBrackets && isWordCharacter(Token.front()))
        Name = Token.take_front(MaxNameLength);
    }
  }
  return Error::success();
}
