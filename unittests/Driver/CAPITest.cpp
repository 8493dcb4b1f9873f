//===- CAPITest.cpp - Tests of the C interface ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Results as values, files in memory, the callbacks, and threads.
///
//===----------------------------------------------------------------------===//

#include "shaderopt-c/Direct3D.h"
#include "shaderopt-c/Reflection.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"
#include <thread>

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

static constexpr StringLiteral Textured = "ps_2_0\n"
                                          "dcl t0.xy\n"
                                          "dcl_2d s1\n"
                                          "texld r0, t0, s1\n"
                                          "mul r0, r0, c3\n"
                                          "mov oC0, r0\n";

namespace {
using Result =
    std::unique_ptr<ShaderOptResult, decltype(&ShaderOptDisposeResult)>;

class CAPI : public testing::Test {
protected:
  ~CAPI() override { ShaderOptDisposeOptions(Options); }

  void set(const char *Name, const char *Value = nullptr) {
    EXPECT_STREQ(ShaderOptSetOption(Options, Name, Value), nullptr);
  }
  Result translate(StringRef Input,
                   ShaderOptTranslator *Translator = nullptr) const {
    return {ShaderOptTranslate(Translator, Options, Input.data(), Input.size()),
            ShaderOptDisposeResult};
  }

  ShaderOptOptions *Options = ShaderOptCreateOptions();
};
} // namespace

static std::string getOutput(const Result &R) {
  size_t Size = 0;
  const void *Data = ShaderOptGetOutput(R.get(), &Size);
  EXPECT_STREQ(ShaderOptGetError(R.get()), nullptr);
  return Data ? std::string(static_cast<const char *>(Data), Size) : "";
}

/// Such as "s1=0.4".
static std::vector<std::string> getPlaces(const Result &R) {
  EXPECT_STREQ(ShaderOptGetError(R.get()), nullptr);
  const json::Value Reflection =
      cantFail(json::parse(ShaderOptGetReflection(R.get())));
  std::vector<std::string> Places;
  for (const json::Value &Each :
       *Reflection.getAsObject()->getArray("resources")) {
    const json::Object &Keys = *Each.getAsObject();
    Places.push_back(formatv("{0}={1}.{2}", *Keys.getString("slot"),
                             *Keys.getInteger("set"),
                             *Keys.getInteger("binding")));
  }
  llvm::sort(Places);
  return Places;
}

TEST_F(CAPI, ErrorsHaveAKindAndAPlace) {
  const Result Good = translate(Textured);
  EXPECT_EQ(ShaderOptGetErrorKind(Good.get()), ShaderOptErrorNone);
  EXPECT_EQ(ShaderOptGetCompanion(Good.get(), "lines", nullptr), nullptr);
  const Result Bad = translate("ps_2_0\nmov oC0, c0\nnonsense\n");
  EXPECT_EQ(ShaderOptGetErrorKind(Bad.get()), ShaderOptErrorInvalid);
  EXPECT_EQ(ShaderOptGetErrorPlace(Bad.get(), "line"), 3);
  EXPECT_EQ(ShaderOptGetErrorPlace(Bad.get(), "input"), -1);
  set("device", "vulkan1.1");
  set("bind", "s1=9.0");
  EXPECT_EQ(ShaderOptGetErrorKind(translate(Textured).get()),
            ShaderOptErrorLimit);
  set("texture-bank", "3");
  EXPECT_EQ(ShaderOptGetErrorKind(translate(Textured).get()),
            ShaderOptErrorUsage);
}

TEST_F(CAPI, LinksStages) {
  const auto Link = [&](StringRef Vertex) {
    const void *Inputs[] = {Textured.data(), Vertex.data()};
    const size_t Sizes[] = {Textured.size(), Vertex.size()};
    ShaderOptResult *Made[2] = {};
    const bool Done =
        ShaderOptTranslatePipeline(Options, 2, Inputs, Sizes, Made);
    EXPECT_EQ(Done, !ShaderOptGetError(Made[0]));
    return std::pair(Result(Made[0], ShaderOptDisposeResult),
                     Result(Made[1], ShaderOptDisposeResult));
  };
  set("reflect");
  const auto [Pixel, Vertex] = Link("vs_2_0\nmov oPos, c0\nmov oT0, c1\n");
  EXPECT_THAT(getPlaces(Vertex), ElementsAre("c=0.0"));
  EXPECT_THAT(getPlaces(Pixel), ElementsAre(testing::StartsWith("c=0."),
                                            testing::StartsWith("s1=0.")));
  const auto [First, Second] = Link("vs_2_0\nnonsense\n");
  EXPECT_EQ(ShaderOptGetErrorPlace(First.get(), "input"), 1);
  EXPECT_EQ(ShaderOptGetErrorPlace(Second.get(), "line"), 2);
}

TEST_F(CAPI, DefaultsGiveAlignedSPIRV) {
  const Result R(
      ShaderOptTranslate(nullptr, nullptr, Textured.data(), Textured.size()),
      ShaderOptDisposeResult);
  const void *Words = ShaderOptGetOutput(R.get(), nullptr);
  ASSERT_TRUE(Words && llvm::isAddrAligned(llvm::Align::Of<uint32_t>(), Words));
  EXPECT_EQ(*static_cast<const uint32_t *>(Words), 0x07230203u);
  EXPECT_EQ(ShaderOptGetReflection(R.get()), nullptr);
  EXPECT_EQ(ShaderOptGetWarning(R.get(), 0), nullptr);
}

TEST_F(CAPI, TextEndsInNul) {
  set("S");
  const Result R = translate(Textured);
  EXPECT_EQ(static_cast<const char *>(ShaderOptGetOutput(R.get(), nullptr)),
            getOutput(R));
}

TEST_F(CAPI, ErrorsAndWarningsAreValues) {
  const Result Empty = translate({});
  size_t Size = 1;
  EXPECT_STREQ(ShaderOptGetError(Empty.get()), "the input is empty");
  EXPECT_EQ(ShaderOptGetOutput(Empty.get(), &Size), nullptr);
  EXPECT_EQ(Size, 0u);

  set("target", "dxbc");
  set("unchecked");
  const Result Odd = translate("cs_5_0\ndcl_temps 1\ndcl_thread_group 1, 1, 1\n"
                               "mov r5.x, l(1)\nret\n");
  ASSERT_NE(ShaderOptGetWarning(Odd.get(), 0), nullptr);
  EXPECT_THAT(ShaderOptGetWarning(Odd.get(), 0), HasSubstr("declares 1"));
  EXPECT_EQ(ShaderOptGetWarning(Odd.get(), 1), nullptr);
}

TEST_F(CAPI, ARefusedOptionChangesNothing) {
  set("reflect");
  EXPECT_STREQ(ShaderOptSetOption(Options, "speed", "9"),
               "unknown option 'speed'");
  EXPECT_THAT(ShaderOptSetOption(Options, "bind", "s1=7.7,c"),
              HasSubstr("'c' is not"));
  EXPECT_THAT(getPlaces(translate(Textured)), testing::Each(HasSubstr("=1.")));
}

TEST_F(CAPI, OptionsReadFilesFromMemory) {
  const StringRef Map =
      R"({"resources": [{"slot": "s1", "set": 2, "binding": 9}]})";
  ShaderOptAddFile(Options, "map", Map.data(), Map.size());
  set("binding-map", "map");
  set("reflect");
  EXPECT_THAT(getPlaces(translate(Textured)), ElementsAre("c=1.0", "s1=2.9"));
}

TEST_F(CAPI, TheBindingCallbackHasTheLastWord) {
  set("reflect");
  set("shift", "s=10");
  std::vector<std::string> Seen;
  ShaderOptSetBindingCallback(
      Options,
      [](void *User, ShaderOptBinding *B) {
        static_cast<std::vector<std::string> *>(User)->push_back(
            formatv("{0} {1} {2} {3}", B->Stage, B->Slot, B->Descriptor,
                    static_cast<int32_t>(B->Binding)));
        if (StringRef(B->Slot) == "c")
          B->Descriptor = "push_constants";
        else
          B->Set = 3;
        return true;
      },
      &Seen);
  EXPECT_THAT(getPlaces(translate(Textured)), ElementsAre("s1=3.11"));
  EXPECT_THAT(Seen, testing::UnorderedElementsAre(
                        "pixel c uniform_buffer -1",
                        "pixel s1 combined_image_sampler 11"));

  ShaderOptSetBindingCallback(
      Options,
      [](void *, ShaderOptBinding *B) { return StringRef(B->Slot) == "c"; },
      nullptr);
  EXPECT_STREQ(ShaderOptGetError(translate(Textured).get()),
               "the binding callback refused s1 in space 0");
}

TEST_F(CAPI, ThreadsShareOptions) {
  set("O2");
  const std::string Expected = getOutput(translate(Textured));
  std::vector<std::thread> Threads;
  for (unsigned I = 0; I != 8; ++I)
    Threads.emplace_back([&] {
      ShaderOptTranslator *Translator = ShaderOptCreateTranslator();
      for (unsigned Run = 0; Run != 20; ++Run)
        EXPECT_EQ(getOutput(translate(Textured, Translator)), Expected);
      ShaderOptDisposeTranslator(Translator);
    });
  for (std::thread &Thread : Threads)
    Thread.join();
}

TEST_F(CAPI, ACopyOfOptionsChangesOnItsOwn) {
  set("reflect");
  set("bind", "s1=2.3");
  ShaderOptOptions *Original =
      std::exchange(Options, ShaderOptCopyOptions(Options));
  EXPECT_STREQ(ShaderOptSetOption(Original, "bind", "s1=4.5"), nullptr);
  ShaderOptDisposeOptions(Original);
  EXPECT_THAT(getPlaces(translate(Textured)), testing::Contains("s1=2.3"));
}

TEST_F(CAPI, ACallbackSaysWhyItRefuses) {
  ShaderOptSetBindingCallback(
      Options,
      [](void *, ShaderOptBinding *Binding) {
        Binding->Refusal = "no samplers today";
        return Binding->Register.Class != ShaderOptRegisterS ||
               Binding->Register.Index != 1;
      },
      nullptr);
  EXPECT_THAT(ShaderOptGetError(translate(Textured).get()),
              HasSubstr("s1 in space 0: no samplers today"));
}

TEST_F(CAPI, AScanGivesALayoutThatTheReflectionShows) {
  const Result Scan(ShaderOptScan(nullptr, Textured.data(), Textured.size()),
                    ShaderOptDisposeResult);
  ASSERT_STREQ(ShaderOptGetError(Scan.get()), nullptr);
  EXPECT_EQ(ShaderOptGetScannedShader(Scan.get())->Stage, ShaderOptStagePixel);
  EXPECT_STREQ(
      ShaderOptGetScannedElement(Scan.get(), ShaderOptInputSignature, 0)
          ->Semantic,
      "TEXCOORD");
  std::vector<ShaderOptRange> Ranges;
  while (const auto *R =
             ShaderOptGetScannedResource(Scan.get(), Ranges.size())) {
    Ranges.push_back({R->Register, R->Count});
    Ranges.back().Binding = 10 + R->Register.Class;
  }
  EXPECT_STREQ(ShaderOptAddRanges(Options, Ranges.data(), Ranges.size()),
               nullptr);
  const ShaderOptRange Wrong = {};
  EXPECT_THAT(ShaderOptAddRanges(Options, &Wrong, 1),
              HasSubstr("register class"));
  const ShaderOptPlace Place = {"texcoord", 0, 9};
  EXPECT_STREQ(ShaderOptPlaceInputs(Options, &Place, 1), nullptr);
  const ShaderOptState State = {ShaderOptStateSpecialized, {}, 77};
  EXPECT_STREQ(ShaderOptSetState(Options, "alpha-test", &State), nullptr);
  set("reflect");

  const Result R = translate(Textured);
  ASSERT_STREQ(ShaderOptGetError(R.get()), nullptr);
  std::vector<std::pair<ShaderOptDescriptor, uint32_t>> Bound;
  while (const auto *One = ShaderOptGetResource(R.get(), Bound.size()))
    Bound.emplace_back(One->Descriptor, One->Binding);
  EXPECT_THAT(Bound, testing::UnorderedElementsAre(
                         std::pair(ShaderOptUniformBuffer, 11),
                         std::pair(ShaderOptSampledImage, 12),
                         std::pair(ShaderOptSampler, 13)));
  EXPECT_EQ(ShaderOptGetInputVarying(R.get(), 0)->Location, 9U);
  EXPECT_EQ(ShaderOptGetSpecConstant(R.get(), 0)->ID, 77U);
  EXPECT_STREQ(ShaderOptGetShader(R.get())->EntryPoint, "main");
}
