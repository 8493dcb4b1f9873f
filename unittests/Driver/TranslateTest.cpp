//===- TranslateTest.cpp - Tests of the C++ interface ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The three steps, the caller's passes, and what a translator may keep.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Translate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace shaderopt;
using testing::Contains;
using testing::HasSubstr;

static constexpr StringLiteral Textured = "ps_2_0\n"
                                          "dcl t0.xy\n"
                                          "dcl_2d s0\n"
                                          "texld r0, t0, s0\n"
                                          "mul r0, r0, c3\n"
                                          "mov oC0, r0\n";
static constexpr StringLiteral Plain = "vs_2_0\n"
                                       "dcl_position v0\n"
                                       "add oPos, v0, c1\n";

static std::string getOutput(Expected<Translation> Result) {
  if (!Result) {
    ADD_FAILURE() << toString(Result.takeError());
    return "";
  }
  return {Result->Output.begin(), Result->Output.end()};
}

TEST(Translate, StepsGiveWhatOneCallGives) {
  const TranslateOptions Options;
  LLVMContext Context;
  std::vector<std::string> Warnings;
  const std::unique_ptr<Module> M = cantFail(
      readShader(arrayRefFromStringRef(Textured), Context, Options, Warnings));
  ASSERT_EQ(toString(optimizeShader(*M, Options, Warnings)), "");
  EXPECT_EQ(getOutput(writeShader(*M, Options)),
            getOutput(translate(arrayRefFromStringRef(Textured), Options)));
}

TEST(Translate, WritingNeedsNoOptimizing) {
  // The bump matrix is pipeline state, which no target takes.
  const StringRef Bumped = "ps_1_1\ntex t0\ntexbem t1, t0\nmov r0, t1\n";
  TranslateOptions Options;
  Options.Level = OptLevel::O0;
  LLVMContext Context;
  std::vector<std::string> Warnings;
  const std::unique_ptr<Module> M = cantFail(
      readShader(arrayRefFromStringRef(Bumped), Context, Options, Warnings));
  EXPECT_EQ(getOutput(writeShader(*M, Options)),
            getOutput(translate(arrayRefFromStringRef(Bumped), Options)));
}

TEST(Translate, StepsCheckTheCallersChangesAndRestoreItsHandler) {
  const TranslateOptions Options;
  LLVMContext Context;
  const DiagnosticHandler *Handler = Context.getDiagHandlerPtr();
  std::vector<std::string> Warnings;
  const std::unique_ptr<Module> M = cantFail(
      readShader(arrayRefFromStringRef(Plain), Context, Options, Warnings));
  M->getFunction("main")->back().getTerminator()->eraseFromParent();
  EXPECT_THAT(toString(writeShader(*M, Options).takeError()),
              HasSubstr("does not have terminator"));
  EXPECT_EQ(Context.getDiagHandlerPtr(), Handler);
  EXPECT_FALSE(Handler->HasErrors);
}

TEST(Translate, EarlierShadersAndRefusalsChangeNoResult) {
  for (const OutputFormat Target :
       {OutputFormat::SPIRV, OutputFormat::LLVM, OutputFormat::Bitcode}) {
    TranslateOptions Options;
    Options.Target = Target;
    TranslateOptions Refusing;
    cantFail(Refusing.set("push-constants", "s0"));

    Translator Reused;
    getOutput(Reused.translate(arrayRefFromStringRef(Plain), Options));
    EXPECT_TRUE(
        errorToBool(Reused.translate(arrayRefFromStringRef(Textured), Refusing)
                        .takeError()));
    EXPECT_EQ(
        getOutput(Reused.translate(arrayRefFromStringRef(Textured), Options)),
        getOutput(translate(arrayRefFromStringRef(Textured), Options)));
  }
}

TEST(Translate, InstrumentationSeesEachPass) {
  std::vector<std::string> Names;
  TranslateOptions Options;
  Options.Passes = "sroa";
  Options.Instrument = [&](PassInstrumentationCallbacks &Callbacks) {
    Callbacks.registerBeforeNonSkippedPassCallback([&](StringRef Class, Any) {
      Names.push_back(Callbacks.getPassNameForClassName(Class).str());
    });
  };
  getOutput(translate(arrayRefFromStringRef(Plain), Options));
  EXPECT_THAT(Names, Contains("sroa"));
  EXPECT_THAT(Names, Contains("shader-structurize"));
}
