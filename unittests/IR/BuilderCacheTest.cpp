//===- BuilderCacheTest.cpp - Tests of the cache --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A module must not show whether its declarations came from a pool.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/BuilderCache.h"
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

class BuilderCacheTest : public testing::Test {
protected:
  /// Builds a shader in \p M, and gives the declaration of its square root.
  static Function *build(Module &M, Type *T, BuilderCache *From) {
    Interface IF;
    ShaderBuilder B(M, From);
    B.createEntryPoint(IF, "main", Stage::Compute, false);
    return callRoot(B, T);
  }

  void SetUp() override {
    Module First("", Context);
    Spare = build(First, Float, &Cache);
    Cache.reclaim(First);
  }

  LLVMContext Context;
  Type *Float = Type::getFloatTy(Context);
  BuilderCache Cache;
  Function *Spare = nullptr;
  Module Cached{"", Context};
};

TEST_F(BuilderCacheTest, GivesTheModuleOfAFreshStart) {
  Module Fresh("", Context);
  build(Fresh, Float, nullptr);
  EXPECT_EQ(build(Cached, Float, &Cache), Spare);
  EXPECT_EQ(print(Cached), print(Fresh));
}

TEST_F(BuilderCacheTest, KeepsWhatHasAnotherType) {
  EXPECT_EQ(build(Cached, Type::getDoubleTy(Context), &Cache)->getName(),
            "llvm.sqrt.f64");
  EXPECT_EQ(Spare->getParent(), nullptr);
}

TEST_F(BuilderCacheTest, PrefersWhatTheModuleHas) {
  Function *Own = build(Cached, Float, nullptr);
  EXPECT_EQ(build(Cached, Float, &Cache), Own);
}

TEST_F(BuilderCacheTest, TellsApartFloatsThatShareAPlace) {
  ShaderBuilder B(Cached, &Cache), Plain(Cached);
  for (const uint32_t Step : seq(4096U)) {
    const uint32_t Bits = 0x7f7ffc00 + Step % 2048;
    EXPECT_EQ(B.getFloatOfBits(Bits), Plain.getFloatOfBits(Bits));
  }
}

} // namespace
