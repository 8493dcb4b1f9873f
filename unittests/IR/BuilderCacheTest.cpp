//===- DeclarationPoolTest.cpp - Tests of the pool ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A module must not show whether its declarations came from a pool.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/DeclarationPool.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace shaderopt;

static Function *callRoot(ShaderBuilder &B, Type *T) {
  Value *Root = B.createMath(Intrinsic::sqrt, B.createState(T, 0));
  return cast<CallInst>(Root)->getCalledFunction();
}

static std::string print(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

namespace {

class DeclarationPoolTest : public testing::Test {
protected:
  /// Builds a shader in \p M, and gives the declaration of its square root.
  static Function *build(Module &M, Type *T, DeclarationPool *From) {
    Interface IF;
    ShaderBuilder B(M, From);
    B.createEntryPoint(IF, "main", Stage::Compute, false);
    return callRoot(B, T);
  }

  void SetUp() override {
    Module First("", Context);
    Spare = build(First, Float, &Pool);
    Pool.reclaim(First);
  }

  LLVMContext Context;
  Type *Float = Type::getFloatTy(Context);
  DeclarationPool Pool;
  Function *Spare = nullptr;
  Module Pooled{"", Context};
};

TEST_F(DeclarationPoolTest, GivesTheModuleOfAFreshStart) {
  Module Fresh("", Context);
  build(Fresh, Float, nullptr);
  EXPECT_EQ(build(Pooled, Float, &Pool), Spare);
  EXPECT_EQ(print(Pooled), print(Fresh));
}

TEST_F(DeclarationPoolTest, KeepsWhatHasAnotherType) {
  EXPECT_EQ(build(Pooled, Type::getDoubleTy(Context), &Pool)->getName(),
            "llvm.sqrt.f64");
  EXPECT_EQ(Spare->getParent(), nullptr);
}

TEST_F(DeclarationPoolTest, PrefersWhatTheModuleHas) {
  Function *Own = build(Pooled, Float, nullptr);
  EXPECT_EQ(build(Pooled, Float, &Pool), Own);
}

} // namespace
