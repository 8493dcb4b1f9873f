//===- RandomGraph.cpp - Random control-flow graphs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes functions with any shape of control flow.
///
//===----------------------------------------------------------------------===//

#include "RandomGraph.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <random>

using namespace llvm;

namespace {

class GraphBuilder {
public:
  GraphBuilder(Module &M, unsigned Seed)
      : Random(Seed), B(M.getContext()),
        F(Function::Create(FunctionType::get(B.getVoidTy(), false),
                           Function::ExternalLinkage, "main", M)) {}

  Function *build() {
    createBlocks();
    EliminateUnreachableBlocks(*F);
    DT.recalculate(*F);
    if (below(3) != 0)
      makeReducible();
    for (BasicBlock *BB : ReversePostOrderTraversal(F))
      fill(*BB);
    for (BasicBlock &BB : *F)
      for (PHINode &Phi : BB.phis())
        fill(Phi);
    return F;
  }

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }

  BasicBlock *pickSuccessor(unsigned From) {
    unsigned Ahead = Blocks.size() - From - 1;
    if (From != 0 && below(100) < BackPercent)
      return Blocks[From - below(below(2) ? From : std::min(From, Reach))];
    if (below(100) < LastPercent)
      return Blocks.back();
    return Blocks[From + 1 + below(std::min(Ahead, Reach))];
  }

  void terminate(unsigned Index) {
    B.SetInsertPoint(Blocks[Index]);
    unsigned Roll = below(20);
    if (Index + 1 == Blocks.size() || (Index > 2 && Roll == 0)) {
      B.CreateRetVoid();
      return;
    }
    BasicBlock *First = pickSuccessor(Index);
    if (Roll < 6) {
      B.CreateBr(First);
    } else if (Roll < 18) {
      B.CreateCondBr(B.getTrue(), First, pickSuccessor(Index));
    } else {
      SwitchInst *Switch = B.CreateSwitch(B.getInt32(0), First);
      for (unsigned Case = 0, Count = below(6); Case < Count; ++Case)
        Switch->addCase(B.getInt32(Case), pickSuccessor(Index));
    }
  }

  void createBlocks() {
    Reach = 2 + below(6);
    BackPercent = below(30);
    LastPercent = below(2) ? 0 : below(30);
    Blocks.resize(2 + below(below(2) ? 12 : 60));
    for (BasicBlock *&BB : Blocks)
      BB = BasicBlock::Create(B.getContext(), "", F);
    for (unsigned Index = 0; Index < Blocks.size(); ++Index)
      terminate(Index);
  }

  /// Moves each backward edge up to a block that dominates its source.
  void makeReducible() {
    for (BasicBlock &BB : *F) {
      for (unsigned I = 0; I < succ_size(&BB); ++I) {
        BasicBlock *To = BB.getTerminator()->getSuccessor(I);
        if (To->getNumber() > BB.getNumber())
          continue;
        To = DT.findNearestCommonDominator(&BB, To);
        BB.getTerminator()->setSuccessor(I, To->isEntryBlock() ? &BB : To);
      }
    }
    EliminateUnreachableBlocks(*F);
    DT.recalculate(*F);
  }

  /// A value that is there at the end of \p BB.
  Value *pickValue(const BasicBlock *BB) {
    const DomTreeNode *Node = DT[BB];
    while (Node && below(2))
      Node = Node->getIDom();
    Value *V = Node ? Results.lookup(Node->getBlock()) : nullptr;
    return V ? V : B.getInt32(Random());
  }

  void fill(BasicBlock &BB) {
    B.SetInsertPoint(BB.getTerminator());
    SmallVector<Value *, 4> Inputs = {pickValue(&BB)};
    for (unsigned Count = BB.isEntryBlock() ? 0 : below(3); Count != 0; --Count)
      Inputs.push_back(B.CreatePHI(B.getInt32Ty(), 2));
    Value *Sum = B.getInt32(BB.getNumber());
    for (Value *Input : Inputs)
      Sum = B.CreateAdd(B.CreateMul(Sum, B.getInt32(31)), Input);
    CallInst *Answer =
        B.CreateCall(F->getParent()->getOrInsertFunction(
                         "observe", B.getInt32Ty(), B.getInt32Ty()),
                     Sum);
    if (below(4) == 0)
      Answer->setConvergent();
    Results[&BB] = Answer;

    if (auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator()))
      Switch->setCondition(
          B.CreateURem(Answer, B.getInt32(Switch->getNumSuccessors())));
    else if (succ_size(&BB) == 2)
      cast<BranchInst>(BB.getTerminator())
          ->setCondition(B.CreateICmpULT(Answer, B.getInt32(1U << 31)));
  }

  void fill(PHINode &Phi) {
    for (BasicBlock *From : predecessors(Phi.getParent())) {
      int Earlier = Phi.getBasicBlockIndex(From);
      Phi.addIncoming(
          Earlier < 0 ? pickValue(From) : Phi.getIncomingValue(Earlier), From);
    }
  }

  std::mt19937 Random;
  IRBuilder<> B;
  Function *F;
  DominatorTree DT;
  SmallVector<BasicBlock *, 64> Blocks;
  DenseMap<const BasicBlock *, Value *> Results;
  unsigned Reach = 0, BackPercent = 0, LastPercent = 0;
};

} // namespace

Function *shaderopt::test::createRandomGraph(Module &M, unsigned Seed) {
  return GraphBuilder(M, Seed).build();
}
