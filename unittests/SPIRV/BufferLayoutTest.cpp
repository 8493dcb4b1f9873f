//===- BufferLayoutTest.cpp - Tests of buffer layouts ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests the paths of accesses, and the layout rules.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// In std430: `{ float head; struct { vec2 a; vec2 b[3]; } items[4]; }`.
class BufferLayoutTest : public testing::Test {
protected:
  enum { Float, Pair, Pairs, Item, Items, Block };

  BufferLayoutTest() {
    IF.Types.resize(Block + 1);
    IF.Types[Pair].Components = 2;
    makeArray(Pairs, Pair, 8, 3);
    IF.Types[Item].Members = {{"a", 0, Pair}, {"b", 8, Pairs}};
    makeArray(Items, Item, 32, 4);
    IF.Types[Block].Members = {{"head", 0, Float}, {"items", 8, Items}};
    IF.Types[Item].Kind = IF.Types[Block].Kind = DataKind::Struct;
    R.Layout = Block;
    R.ExactLayout = true;
  }

  void makeArray(unsigned Type, unsigned Element, unsigned Stride,
                 unsigned Length) {
    DataType &T = IF.Types[Type];
    T.Kind = DataKind::Array;
    T.Element = Element;
    T.Stride = Stride;
    T.Length = Length;
  }

  /// Each step as its constant, and "/" and its divisor if it has one.
  std::string find(unsigned Stride, unsigned Offset, unsigned Width) {
    Value *Index = UndefValue::get(Type::getInt32Ty(Context));
    const std::optional<BufferPath> Path =
        findBufferPath(IF, R.Layout, R.ExactLayout, {Index, Stride, Offset},
                       withWidth(Type::getFloatTy(Context), Width));
    if (!Path)
      return "none";
    const auto Print = [](const BufferStep &Step) {
      return utostr(Step.Constant) +
             (Step.Divisor ? "/" + utostr(Step.Divisor) : "");
    };
    return join(map_range(Path->Steps, Print), " ");
  }

  LLVMContext Context;
  Interface IF;
  Resource R;
};

} // namespace

TEST_F(BufferLayoutTest, FindsMembersElementsAndComponents) {
  EXPECT_EQ(find(0, 8 + 32 + 8 + 16 + 4, 1), "1 1 1 2 1");
  EXPECT_EQ(find(32, 8, 2), "1 0/1 0");
  EXPECT_EQ(find(8, 16, 2), "1 0/4 1 0/1");
}

TEST_F(BufferLayoutTest, FindsNoPathToPaddingOrAcrossMembers) {
  EXPECT_EQ(find(0, 4, 1), "none");
  EXPECT_EQ(find(0, 12, 2), "none");
  EXPECT_EQ(find(0, 8 + 4 * 32, 1), "none");
  EXPECT_EQ(find(4, 0, 1), "none");
}

TEST_F(BufferLayoutTest, DistrustsAnIndexThatMayLeaveItsMember) {
  R.ExactLayout = false;
  EXPECT_EQ(find(32, 8, 2), "none");
  R.Layout = Items;
  EXPECT_EQ(find(32, 0, 2), "0/1 0");
}

TEST_F(BufferLayoutTest, ChecksTheRules) {
  EXPECT_TRUE(followsRules(IF, Block, LayoutRules::Std430));
  EXPECT_FALSE(followsRules(IF, Block, LayoutRules::Std140));
  IF.Types[Items].Stride = 40;
  EXPECT_TRUE(isValidLayout(IF, Block));
  EXPECT_FALSE(followsRules(IF, Block, LayoutRules::Scalar));
  IF.Types[Items].Stride = 24;
  EXPECT_FALSE(isValidLayout(IF, Block));
}
