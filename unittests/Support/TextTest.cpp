//===- TextTest.cpp - Tests of scanning and float text --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests of scanning and float text.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/AsmLexer.h"
#include "shaderopt/Support/FloatText.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace shaderopt;

static std::string print(uint32_t Bits, unsigned Decimals = 0) {
  std::string Text;
  raw_string_ostream OS(Text);
  printFloat(OS, Bits, Decimals);
  return Text;
}

TEST(FloatText, PrintsEdgeCases) {
  EXPECT_EQ(print(0x80000000), "-0.0");
  EXPECT_EQ(print(0x00000001), "1e-45");
  EXPECT_EQ(print(0x4b800000), "16777216.0");
  EXPECT_EQ(print(0xff800000), "0xff800000");
  EXPECT_EQ(print(0x3f000000, 6), "0.500000");
  EXPECT_EQ(print(0x3eaaaaab, 6), "0.33333334");
}

TEST(FloatText, KeepsEveryBit) {
  std::mt19937_64 Random(1);
  for (unsigned N = 0; N != 2000; ++N) {
    const uint64_t Bits = Random();
    const auto Narrow = static_cast<uint32_t>(Bits);
    const unsigned Decimals = N % 2 * 6;
    EXPECT_EQ(parseFloat(print(Narrow, Decimals)), Narrow);
    std::string Text;
    raw_string_ostream OS(Text);
    printDouble(OS, Bits, Decimals);
    EXPECT_EQ(parseDouble(Text), Bits);
  }
}

TEST(FloatText, RefusesWhatIsNoNumber) {
  for (const char *Text :
       {"", "-", ".", "1e", "1,5", "1.0.0", "0x", "f", "--1", "0x100000000"})
    EXPECT_EQ(parseFloat(Text), std::nullopt) << Text;
}

TEST(AsmLexer, CountsLinesAndCharacters) {
  AsmLexer Lex("\xef\xbb\xbf"
               "a ; note\r\n\r/* \xc3\xa9 */ ?",
               ";");
  EXPECT_EQ(Lex.word(), "a");
  EXPECT_TRUE(Lex.atEndOfLine());
  EXPECT_TRUE(Lex.nextStatement());
  Lex.expect('!');
  EXPECT_EQ(toString(Lex.takeError()),
            "line 3, column 9: expected '!', found '?'");
}

TEST(AsmLexer, KeepsTheFirstFailure) {
  AsmLexer Lex("-0x10 300 7");
  EXPECT_EQ(Lex.integer(-16, 0), -16);
  EXPECT_EQ(Lex.unsignedInteger(255), 0u);
  EXPECT_EQ(Lex.unsignedInteger(), 0u);
  EXPECT_FALSE(Lex.nextStatement());
  EXPECT_EQ(toString(Lex.takeError()),
            "line 1, column 7: expected an integer from 0 to 255");
}

TEST(AsmLexer, ReadsUTF16) {
  EXPECT_EQ(AsmLexer(StringRef("\xff\xfeo\0k\0", 6)).word(), "ok");
  EXPECT_EQ(AsmLexer(StringRef("\xfe\xff\0o\0k", 6)).word(), "ok");
}
