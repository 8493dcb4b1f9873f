//===- HostTest.cpp - Tests of the callback for emulators -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a translation asks its host, and what the answers do.
///
//===----------------------------------------------------------------------===//

#include "shaderopt-c/ShaderOpt.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/IR/Enums.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;
using testing::HasSubstr;
using testing::Not;

/// Adds a word of bank 4 to a fetch through the handle at 0x20 of a bank.
static constexpr StringLiteral Fetch = R"(.stage geometry
.output_topology 1
.outputs 0x80
TLD.LZ R0, R0, 0x8, 1D, 0x1
IADD R0, R0, c[0x4][0x10]
AST a[0x80], R0
OUT.EMIT R0, RZ, RZ
EXIT
)";

namespace {

struct Emulator final : HostCallback {
  Answer answer(Question Q) override {
    ++Calls;
    auto Known = State.find(Q);
    return Known == State.end() ? Answer() : Known->second;
  }

  std::map<Question, Answer> State = {
      {{Topic::InputTopology}, uint32_t(Primitive::Lines)},
      {{Topic::TextureBank}, 3},
      {{Topic::TextureShape, makePlace(3, 0x20)},
       uint32_t(TextureShape::Buffer)},
      {{Topic::TextureType, makePlace(3, 0x20)}, uint32_t(NumberType::UInt)},
      {{Topic::FixedBankSize, 4}, 256},
      {{Topic::ConstantWord, makePlace(4, 0x10)}, 12345},
      {{Topic::ConstantWord, makePlace(4, 0x14)}, 6}};
  unsigned Calls = 0;
};

} // namespace

/// The IR, or the error.
static std::string translateFor(HostCallback &Callback,
                                StringRef Program = Fetch,
                                TranslateOptions Options = {}) {
  Options.Target = OutputFormat::LLVM;
  Options.Maxwell.Host.Callback = &Callback;
  Expected<Translation> Result =
      translate(arrayRefFromStringRef(Program), Options);
  return Result ? std::string(Result->Output.begin(), Result->Output.end())
                : toString(Result.takeError());
}

TEST(MaxwellHost, AnswersShapeTheOutput) {
  Emulator Host;
  const std::string IR = translateFor(Host);
  EXPECT_THAT(IR, HasSubstr(R"(!"input_primitive", !"lines")"));
  EXPECT_THAT(IR, HasSubstr("tex:c3:0x20"));
  EXPECT_THAT(IR, HasSubstr("uniform_texel_buffer"));
  EXPECT_THAT(IR, HasSubstr("texel.load.v4i32"));
  EXPECT_THAT(IR, HasSubstr(", 12345"));
  EXPECT_THAT(IR, Not(HasSubstr(R"(!"c4")")));
}

TEST(MaxwellHost, WhatWasAskedIsACachesKey) {
  Emulator Host;
  RecordingCallback Recorder(Host);
  const std::string IR = translateFor(Recorder);
  EXPECT_EQ(Host.Calls, Recorder.getAsked().size());
  EXPECT_EQ(
      Recorder.getAsked().count({Topic::ConstantWord, makePlace(4, 0x10)}), 1u);
  EXPECT_EQ(
      Recorder.getAsked().count({Topic::ConstantWord, makePlace(4, 0x14)}), 0u);
  EXPECT_EQ(Recorder.getAsked().count({Topic::TessellationDomain}), 0u);

  Emulator Replay;
  Replay.State = Recorder.getAsked();
  EXPECT_EQ(translateFor(Replay), IR);
}

TEST(MaxwellHost, OptionsAreNotAskedAgain) {
  Emulator Host;
  RecordingCallback Recorder(Host);
  TranslateOptions Options;
  cantFail(Options.set("input-topology", "points"));
  EXPECT_THAT(translateFor(Recorder, Fetch, Options),
              HasSubstr(R"(!"input_primitive", !"points")"));
  EXPECT_EQ(Recorder.getAsked().count({Topic::InputTopology}), 0u);
}

TEST(MaxwellHost, ABranchTableNeedsNoFixedBank) {
  constexpr StringLiteral Table = R"(.stage vertex
ALD R0, a[0x2fc]
IMNMX.U32 R0, R0, 0x1, PT
SHL R0, R0, 0x2
LDC R0, c[0x1][R0]
BRX R0 -0x38
AST a[0x70], RZ
EXIT
)";
  Emulator Host;
  Host.State = {{{Topic::ConstantWord, makePlace(1, 0)}, 0x38}};
  EXPECT_THAT(translateFor(Host, Table), HasSubstr("needs c[0x1][0x4]"));
  Host.State[{Topic::ConstantWord, makePlace(1, 4)}] = 0x48;
  EXPECT_THAT(translateFor(Host, Table), HasSubstr("switch i32"));
}

TEST(MaxwellHost, AnAnswerOutOfRangeIsRefused) {
  for (Topic About : {Topic::InputTopology, Topic::TextureBank}) {
    Emulator Host;
    Host.State[{About}] = UINT32_MAX;
    EXPECT_THAT(translateFor(Host),
                HasSubstr(About == Topic::TextureBank ? "--texture-bank"
                                                      : "--input-topology"));
  }
}

TEST(MaxwellHost, TheCInterfaceHasTheManualsNumbers) {
  auto Callback = [](void *Texture, uint32_t About, uint64_t Subject,
                     uint32_t *Out) {
    if (About == 8)
      *static_cast<uint64_t *>(Texture) = Subject;
    *Out = About == 15 ? 4 : 8;
    return About == 15 || About == 8;
  };
  uint64_t Texture = 0;
  ShaderOptOptions *Options = ShaderOptCreateOptions();
  ShaderOptSetOption(Options, "target", "llvm");
  ShaderOptSetMaxwellCallback(Options, Callback, &Texture);
  ShaderOptResult *Result =
      ShaderOptTranslate(nullptr, Options, Fetch.data(), Fetch.size());
  ASSERT_STREQ(ShaderOptGetError(Result), nullptr);
  size_t Size;
  const auto *IR = static_cast<const char *>(ShaderOptGetOutput(Result, &Size));
  EXPECT_THAT(IR, HasSubstr(R"(!"input_primitive", !"triangles")"));
  EXPECT_THAT(IR, HasSubstr("uniform_texel_buffer"));
  EXPECT_EQ(Texture, 2u * 65536 + 0x20);
  ShaderOptDisposeResult(Result);
  ShaderOptDisposeOptions(Options);
}
