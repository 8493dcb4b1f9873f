//===- RegistersTest.cpp - Tests of SSA construction ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests of SSA construction.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Registers.h"
#include "Fixture.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace shaderopt;

namespace {

class RegistersTest : public BuilderFixture {
protected:
  /// Ends the function with a use of a register, and gives what that reads.
  Value *finishWith(unsigned Register, Type *T) {
    auto *Use = B.Insert(new FreezeInst(R.read(Register, T)));
    B.CreateRetVoid();
    R.finish();
    EXPECT_FALSE(verifyFunction(*F, &errs()));
    return Use->getOperand(0);
  }

  /// `if (unknown) Body`, after which the builder is in the block that follows.
  void buildIf(function_ref<void()> Body) {
    BasicBlock *Then = B.createBlock(), *End = B.createBlock();
    B.CreateCondBr(unknown(B.getInt1Ty()), Then, End);
    B.SetInsertPoint(Then);
    Body();
    B.CreateBr(End);
    B.SetInsertPoint(End);
  }

  size_t countPhis() { return count_if(instructions(*F), IsaPred<PHINode>); }

  Registers R{B};
};

TEST_F(RegistersTest, StartsAsZero) {
  buildIf([] {});
  EXPECT_EQ(finishWith(7, B.getFloatTy()), B.getFloat(0));
}

TEST_F(RegistersTest, MergesWritesOfAnotherType) {
  R.write(0, B.getFloat(1));
  buildIf([&] { R.write(0, B.getInt32(5)); });
  auto *Phi = dyn_cast<PHINode>(finishWith(0, B.getInt32Ty()));
  ASSERT_TRUE(Phi);
  EXPECT_EQ(Phi->getIncomingValueForBlock(&F->front()), B.getInt32(0x3f800000));
  EXPECT_EQ(Phi->getIncomingValueForBlock(F->front().getNextNode()),
            B.getInt32(5));
}

TEST_F(RegistersTest, PassesALongRowOfBranchesWithoutAPhi) {
  Value *V = unknown(B.getInt32Ty());
  R.write(0, V);
  for (unsigned I = 0; I != 5000; ++I)
    buildIf([] {});
  EXPECT_EQ(finishWith(0, B.getInt32Ty()), V);
  EXPECT_EQ(countPhis(), 0u);
}

TEST_F(RegistersTest, SwapsAcrossTrips) {
  Type *T = B.getInt32Ty();
  R.write(0, B.getInt32(1));
  R.write(1, B.getInt32(2));
  R.write(2, B.getInt32(3));
  BasicBlock *Loop = B.createBlock(), *End = B.createBlock();
  B.CreateBr(Loop);
  B.SetInsertPoint(Loop);
  Value *First = R.read(0, T), *Second = R.read(1, T);
  R.write(0, Second);
  R.write(1, First);
  R.write(2, R.read(2, T));
  B.CreateCondBr(unknown(B.getInt1Ty()), Loop, End);
  B.SetInsertPoint(End);

  EXPECT_EQ(finishWith(0, T), Second);
  EXPECT_EQ(cast<PHINode>(First)->getIncomingValueForBlock(Loop), Second);
  EXPECT_EQ(cast<PHINode>(Second)->getIncomingValueForBlock(Loop), First);
  EXPECT_EQ(countPhis(), 2u) << "register 2 never changes";
}

} // namespace
