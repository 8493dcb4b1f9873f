//===- ByteReaderTest.cpp - Tests of checked access to bytes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests of checked access to bytes.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/ByteReader.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace shaderopt;

static constexpr uint8_t Bytes[] = {'h', 'i', 0, 1, 2, 3, 4};

TEST(ByteReader, ReadsAtAnyAlignment) {
  const ByteReader Reader(Bytes);
  EXPECT_EQ(cantFail(Reader.object<ulittle32_t>(3, "a word")), 0x04030201u);
  EXPECT_EQ(cantFail(Reader.string(0, "a name")), "hi");
}

TEST(ByteReader, GivesPlacesInTheFile) {
  const ByteReader Reader(Bytes, /*FileOffset=*/0x100);
  EXPECT_EQ(
      toString(Reader.object<ulittle32_t>(4, "a word").takeError()),
      "byte 0x104: a word is cut short; the file may be truncated or damaged");
  EXPECT_EQ(
      toString(Reader.string(3, "a name").takeError()),
      "byte 0x103: a name is cut short; the file may be truncated or damaged");
}

TEST(ByteReader, DoesNotOverflow) {
  const ByteReader Reader(Bytes);
  EXPECT_EQ(
      toString(Reader.array<ulittle32_t>(0, 1ULL << 62, "it").takeError()),
      "byte 0x0: it is cut short; the file may be truncated or damaged");
  EXPECT_EQ(toString(Reader.slice(UINT64_MAX, 2, "it").takeError()),
            "byte 0x7: it lies past the end of its data");
}
