//===- ValueFactsTest.cpp - Tests of the range analysis -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs random loops, and checks that each value is one that the analysis
/// allows.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/ValueFacts.h"
#include "Fixture.h"
#include "llvm/Analysis/ConstantFolding.h"
#include <random>

using namespace llvm;
using namespace shaderopt;

namespace {

/// A loop with a branch in it, made of random arithmetic.
class RandomLoop : public BuilderFixture {
public:
  explicit RandomLoop(unsigned Seed) : Random(Seed) {}
  void TestBody() override {}

  void build();
  /// Returns how often it met a phi for which the analysis had a bound.
  unsigned runAndCheck();

private:
  unsigned choose(size_t Count) { return Random() % Count; }
  ConstantInt *makeConstant();
  Value *pick() {
    return Pool[Pool.size() - 1 - choose(std::min<size_t>(Pool.size(), 6))];
  }
  Value *pickOperand() { return choose(2) ? pick() : makeConstant(); }
  Value *makeTest(Value *V);
  Value *makeConversion();
  Value *makeValue();
  void makeValues();
  Constant *evaluate(Instruction &I, const BasicBlock *From);

  std::mt19937 Random;
  SmallVector<Value *> Pool;
  DenseMap<const Value *, Constant *> Values;
};

} // namespace

ConstantInt *RandomLoop::makeConstant() {
  constexpr uint32_t Centres[] = {0, 4, 4, 4, 12, 256, 0x80000000};
  return B.getInt32(Centres[choose(std::size(Centres))] + choose(9) - 4);
}

Value *RandomLoop::makeTest(Value *V) {
  const auto P = CmpInst::Predicate(CmpInst::ICMP_EQ + choose(10));
  return B.CreateICmp(P, V, pickOperand());
}

Value *RandomLoop::makeConversion() {
  constexpr float Factors[] = {0.3F, -1.5F, 1e9F, 1e38F, INFINITY, NAN, 0};
  const auto MakeFloat = [&]() -> Value * {
    if (choose(2))
      return B.getFloat(Factors[choose(std::size(Factors))]);
    return B.CreateCast(choose(2) ? Instruction::UIToFP : Instruction::SIToFP,
                        pick(), B.getFloatTy());
  };
  Value *X = B.CreateSIToFP(pick(), B.getFloatTy());
  for (unsigned Count = choose(4); Count != 0; --Count) {
    Value *Y = MakeFloat();
    const unsigned Kind = choose(7);
    X = Kind == 0   ? B.CreateFAdd(X, Y)
        : Kind == 1 ? B.CreateFSub(X, Y)
        : Kind == 2 ? B.CreateFMul(X, Y)
        : Kind == 3 ? B.createMath(Intrinsic::minimumnum, {X, Y})
        : Kind == 4
            ? B.createMath(Intrinsic::maximumnum, {X, Y})
            : B.createMath(Kind == 5 ? Intrinsic::fabs : Intrinsic::floor, X);
  }
  return B.createSaturatingCast(X, B.getInt32Ty(), choose(2));
}

Value *RandomLoop::makeValue() {
  constexpr Instruction::BinaryOps Plain[] = {
      Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::And,
      Instruction::And, Instruction::Or,  Instruction::Xor};
  Value *X = pick(), *Y = pickOperand();
  switch (choose(10)) {
  case 0:
    return B.CreateBinOp(Instruction::BinaryOps(Instruction::Shl + choose(3)),
                         X, B.CreateAnd(Y, 31));
  case 1:
    return B.CreateBinOp(choose(2) ? Instruction::URem : Instruction::SDiv, X,
                         B.getInt32(2 + choose(9)));
  case 2:
    return B.createMath(choose(2) ? Intrinsic::umin : Intrinsic::smax, {X, Y});
  case 3:
    return B.CreateSelect(makeTest(X), X, Y);
  case 4:
    return B.CreateSub(X, B.CreateAnd(X, makeConstant()));
  case 5:
    return makeConversion();
  default:
    return B.CreateBinOp(Plain[choose(std::size(Plain))], X, Y);
  }
}

void RandomLoop::makeValues() {
  for (unsigned Count = choose(5); Count != 0; --Count)
    Pool.push_back(makeValue());
}

void RandomLoop::build() {
  Pool = {unknown(B.getInt32Ty()), B.CreateAnd(unknown(B.getInt32Ty()), 15)};
  makeValues();
  BasicBlock *Entry = B.GetInsertBlock(), *Header = B.createBlock();
  BasicBlock *Then = B.createBlock(), *Latch = B.createBlock();
  BasicBlock *Exit = B.createBlock();
  Value *Start = pickOperand();
  B.CreateBr(Header);

  B.SetInsertPoint(Header);
  PHINode *Counter = B.CreatePHI(B.getInt32Ty(), 2);
  Pool.push_back(Counter);
  makeValues();
  Value *Before = pick();
  B.CreateCondBr(makeTest(pick()), Then, Latch);

  const size_t NumOutside = Pool.size();
  B.SetInsertPoint(Then);
  makeValues();
  Value *Within = pick();
  B.CreateBr(Latch);
  Pool.truncate(NumOutside);

  B.SetInsertPoint(Latch);
  PHINode *Joined = B.CreatePHI(B.getInt32Ty(), 2);
  Joined->addIncoming(Before, Header);
  Joined->addIncoming(Within, Then);
  Pool.push_back(Joined);
  Value *Next = choose(2) ? B.CreateAdd(Counter, makeConstant()) : makeValue();
  Counter->addIncoming(Start, Entry);
  Counter->addIncoming(Next, Latch);
  B.CreateCondBr(makeTest(choose(2) ? Next : Counter), Header, Exit);

  B.SetInsertPoint(Exit);
  makeValues();
  B.CreateRetVoid();
}

Constant *RandomLoop::evaluate(Instruction &I, const BasicBlock *From) {
  const auto Get = [&](Value *V) {
    return isa<Constant>(V) ? cast<Constant>(V) : Values.lookup(V);
  };
  if (isa<StateOp>(I))
    return makeConstant();
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return Get(Phi->getIncomingValueForBlock(From));
  if (auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional() ? Get(Branch->getCondition()) : B.getTrue();
  SmallVector<Constant *> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(Get(Operand));
  return ConstantFoldInstOperands(&I, Operands, M.getDataLayout());
}

unsigned RandomLoop::runAndCheck() {
  ValueFacts Facts(*F, IF);
  unsigned NumBounded = 0, NumBlocks = 0;
  for (BasicBlock *Block = &F->front(), *From = nullptr;
       NumBlocks++ != 60 && !isa<ReturnInst>(Block->getTerminator());) {
    for (Instruction &I : *Block) {
      Values[&I] = evaluate(I, From);
      if (!I.getType()->isIntegerTy(32))
        continue;
      const APInt &Number = cast<ConstantInt>(Values[&I])->getValue();
      const IntegerFacts Known = Facts.getInteger(&I, Block);
      EXPECT_TRUE(Known.Range.contains(Number));
      EXPECT_TRUE(Known.Bits.One.isSubsetOf(Number));
      EXPECT_FALSE(Known.Bits.Zero.intersects(Number));
      EXPECT_GE(getUpperBound(&I), Number.getZExtValue());
      NumBounded += isa<PHINode>(I) && !Known.Range.isFullSet();
    }
    const Instruction *Branch = Block->getTerminator();
    From = std::exchange(
        Block, Branch->getSuccessor(Values[Branch]->isOneValue() ? 0 : 1));
  }
  return NumBounded;
}

TEST(ValueFacts, AllowEveryValueThatOccurs) {
  unsigned NumBounded = 0;
  for (unsigned Seed = 0; Seed != 3000 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    RandomLoop Program(Seed);
    Program.build();
    for (unsigned Run = 0; Run != 4; ++Run)
      NumBounded += Program.runAndCheck();
  }
  EXPECT_GT(NumBounded, 10000U);
}
