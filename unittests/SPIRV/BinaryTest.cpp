//===- BinaryTest.cpp - Tests of the SPIR-V parser ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests the grammar's look-ups, and what the parser says about damaged
/// modules.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/bit.h"
#include "gmock/gmock.h"

using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;
using testing::ElementsAre;
using testing::StartsWith;

using WordList = std::vector<uint32_t>;

static uint32_t head(Op Opcode, uint32_t Size) {
  return Size << spv::WordCountShift | static_cast<uint32_t>(Opcode);
}

static WordList withHeader(WordList Body, uint32_t Version = makeVersion(1, 3),
                           uint32_t Bound = 10) {
  Body.insert(Body.begin(), {spv::MagicNumber, Version, 0, Bound, 0});
  return Body;
}

static Expected<Binary> parse(const WordList &Words) {
  return Binary::parse({reinterpret_cast<const uint8_t *>(Words.data()),
                        Words.size() * sizeof(uint32_t)});
}

static std::string errorOf(const WordList &Words) {
  return toString(parse(Words).takeError());
}

TEST(SPIRVGrammar, FindsWhatEnablesAnOpcode) {
  const GrammarEntry *Elect = findOpcode(Op::OpGroupNonUniformElect);
  ASSERT_NE(Elect, nullptr);
  EXPECT_EQ(Elect->name(), "OpGroupNonUniformElect");
  EXPECT_EQ(Elect->Version, makeVersion(1, 3));
  EXPECT_THAT(Elect->capabilities(),
              ElementsAre(spv::Capability::GroupNonUniform));

  const GrammarEntry *Proceed = findOpcode(Op::OpRayQueryProceedKHR);
  ASSERT_NE(Proceed, nullptr);
  EXPECT_EQ(Proceed->Version, NeverCore);
  EXPECT_THAT(Proceed->extensions(), ElementsAre(Extension::KHR_ray_query));
}

TEST(SPIRVGrammar, FindsNothingInGaps) {
  EXPECT_EQ(findOpcode(Op(9)), nullptr);
  EXPECT_EQ(findGLSLInstruction(0), nullptr);
  EXPECT_EQ(findEnumerant(OperandKind::BuiltIn, 2), nullptr);
  EXPECT_EQ(enumerantName(OperandKind::BuiltIn, 3), "ClipDistance");
  EXPECT_FALSE(findExtension("SPV_KHR_ray"));
  EXPECT_EQ(findExtension("SPV_KHR_ray_query"), Extension::KHR_ray_query);
}

TEST(SPIRVBinary, ReadsEitherByteOrderAndIgnoresPadding) {
  WordList Words = withHeader({head(Op::OpString, 3), 4, 0x6261, 0, 0});
  for (int Order = 0; Order < 2; ++Order) {
    Expected<Binary> Module = parse(Words);
    ASSERT_EQ(toString(Module.takeError()), "");
    ASSERT_EQ(Module->instructions().size(), 1U);
    ASSERT_NE(Module->definition(4), nullptr);
    EXPECT_EQ(decodeString(Module->definition(4)->operands()), "ab");
    for (uint32_t &Word : Words)
      Word = llvm::byteswap(Word);
  }
}

TEST(SPIRVBinary, RefusesABadHeader) {
  EXPECT_THAT(errorOf(withHeader({}, 99)),
              StartsWith("word 1: SPIR-V version 0.0 (word 0x63)"));
  EXPECT_THAT(errorOf(withHeader({}, makeVersion(1, 7))),
              StartsWith("word 1: SPIR-V version 1.7"));
  EXPECT_THAT(errorOf(withHeader({}, makeVersion(1, 0), ~0U)),
              StartsWith("word 3: the id bound 4294967295 is above"));
  EXPECT_EQ(errorOf({spv::MagicNumber}), "word 1: the module is cut short");
}

TEST(SPIRVBinary, NamesTheWordOfABadInstruction) {
  const std::pair<WordList, const char *> Cases[] = {
      {{head(Op(9), 1)}, "word 5: unknown opcode 9"},
      {{head(Op::OpReturn, 0)},
       "word 5: OpReturn: its word count is 0, but the module has 1 words "
       "left"},
      {{head(Op::OpTypeBool, 3), 1},
       "word 5: OpTypeBool: its word count is 3, but the module has 2 words "
       "left"},
      {{head(Op::OpTypeBool, 1)}, "word 5: OpTypeBool: the result is missing"},
      {{head(Op::OpTypeBool, 2), 10},
       "word 5: OpTypeBool: %10 is outside the id bound 10"},
      {{head(Op::OpLabel, 2), 1, head(Op::OpLabel, 2), 1},
       "word 7: OpLabel: %1 is defined twice"},
      {{head(Op::OpLabel, 3), 1, 2},
       "word 5: OpLabel: 1 words follow the last operand"},
      {{head(Op::OpString, 3), 1, 0x61616161},
       "word 5: OpString: the instruction ends inside a LiteralString"},
      {{head(Op::OpCapability, 2), 16},
       "word 5: OpCapability: unknown Capability 16"},
      {{head(Op::OpDecorate, 3), 1, uint32_t(spv::Decoration::Location)},
       "word 5: OpDecorate: an operand is missing: LiteralInteger"},
      {{head(Op::OpConstant, 4), 1, 2, 3},
       "word 5: OpConstant: the literal's type is not an integer or a float"},
  };
  for (const auto &[Body, Message] : Cases)
    EXPECT_EQ(errorOf(withHeader(Body)), Message);
}
