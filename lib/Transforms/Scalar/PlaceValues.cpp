//===- PlaceValues.cpp - Moves values between blocks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hoists loop-invariant values out of loops, and sinks values into the
/// branches that use them. One walk down the dominator tree hoists. One walk
/// back up sinks, and lowers the register pressure of blocks that read too many
/// values.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/PlaceValues.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// A GPU has up to 256 registers for a lane, and needs some for other things.
static constexpr unsigned MaxLiveValues = 160;
/// How many values may newly stay in registers all through a loop.
static constexpr unsigned MaxHoisted = 32;
/// The most nested loops that one value is hoisted out of.
static constexpr unsigned MaxLoopsLeft = 4;
/// A value with more uses than this stays, which keeps the time linear.
static constexpr unsigned MaxUses = 16;

namespace {

enum class Freedom : uint8_t {
  None,
  /// The instruction may move into a block that runs less often.
  Sinks,
  /// The instruction may also run where it did not before.
  Speculates,
};

class ValuePlacer {
public:
  ValuePlacer(Function &F, const Interface &IF) : IF(IF), Tree(F) {}

  void run();

private:
  bool readsFixedUniform(const Instruction &I) const;
  Freedom getFreedom(const Instruction &I) const;
  void hoistInvariants(BasicBlock &Block, const Loop &Innermost);
  BasicBlock *findLatestBlock(Instruction &I);
  void sink(BasicBlock &Block);
  void relieve(BasicBlock &Block);

  const Interface &IF;
  DominatorTree Tree;
  LoopInfo Loops;
  SmallDenseMap<const Loop *, unsigned> NumHoisted;
};

} // namespace

bool ValuePlacer::readsFixedUniform(const Instruction &I) const {
  const auto *Load = dyn_cast<BufferLoadOp>(&I);
  const auto *Handle = Load ? dyn_cast<HandleOp>(Load->getBuffer()) : nullptr;
  if (!Handle || !isa<ConstantInt>(Load->getIndex()))
    return false;
  // An element of an array may have no descriptor.
  const Resource &R = IF.Resources[Handle->getResource()];
  return R.Descriptor == Descriptor::UniformBuffer && !R.IsArray;
}

Freedom ValuePlacer::getFreedom(const Instruction &I) const {
  if (!isValueType(I.getType()) || isa<PHINode, LoadInst>(I))
    return Freedom::None;
  const OpCode Code = getOpCode(&I);
  if (Code == OpCode::None)
    return isSafeToSpeculativelyExecute(&I) && !I.mayReadFromMemory()
               ? Freedom::Speculates
           : I.isIntDivRem() ? Freedom::Sinks
                             : Freedom::None;
  switch (getEffect(Code, *cast<CallInst>(I).getCalledFunction())) {
  case Effect::Pure:
    return Freedom::Speculates;
  case Effect::Fetches:
    return Code == OpCode::True   ? Freedom::None
           : readsFixedUniform(I) ? Freedom::Speculates
                                  : Freedom::Sinks;
  default:
    return Freedom::None;
  }
}

void ValuePlacer::hoistInvariants(BasicBlock &Block, const Loop &Innermost) {
  for (Instruction &I : make_early_inc_range(Block)) {
    if (isa<PHINode>(I) || !Innermost.hasLoopInvariantOperands(&I) ||
        getFreedom(I) != Freedom::Speculates)
      continue;
    // These cost no vector register: they rename one, or give a value that is
    // the same in all lanes.
    const bool IsFree = isa<ExtractElementInst, BitCastInst, BufferLoadOp>(I);
    BasicBlock *Earliest = nullptr;
    unsigned NumLeft = 0;
    for (const Loop *L = &Innermost;
         L && NumLeft++ != MaxLoopsLeft && L->hasLoopInvariantOperands(&I);
         L = L->getParentLoop()) {
      BasicBlock *Before = Tree[L->getHeader()]->getIDom()->getBlock();
      // The block before the loop may belong to another loop.
      if (Loops.getLoopFor(Before) != L->getParentLoop() ||
          (!IsFree && ++NumHoisted[L] > MaxHoisted))
        break;
      Earliest = Before;
    }
    if (Earliest)
      I.moveBefore(Earliest->getTerminator()->getIterator());
  }
}

/// Whether \p U is a derivative, a sample or a wave operation, or builds a
/// vector for one. Its operands then stay where all lanes compute them.
static bool isReadAcrossLanes(const User &U, unsigned &Budget) {
  if (!isa<InsertElementInst, ShuffleVectorInst>(U))
    return isa<CallInst>(U) && cast<CallInst>(U).isConvergent();
  return any_of(U.users(), [&](const User *Next) {
    return Budget == 0 || isReadAcrossLanes(*Next, --Budget);
  });
}

/// The last block of its loop that \p I can move to.
BasicBlock *ValuePlacer::findLatestBlock(Instruction &I) {
  BasicBlock *Home = I.getParent();
  BasicBlock *Latest = nullptr;
  unsigned NumUses = 0;
  for (const Use &U : I.uses()) {
    auto *User = cast<Instruction>(U.getUser());
    auto *Phi = dyn_cast<PHINode>(User);
    BasicBlock *At = Phi ? Phi->getIncomingBlock(U) : User->getParent();
    if (At == Home || ++NumUses > MaxUses || !Tree.isReachableFromEntry(At))
      return Home;
    if (unsigned Budget = 2 * MaxUses; isReadAcrossLanes(*User, Budget))
      return Home;
    Latest = Latest ? Tree.findNearestCommonDominator(Latest, At) : At;
  }
  return Latest && Loops.getLoopFor(Latest) == Loops.getLoopFor(Home) ? Latest
                                                                      : Home;
}

void ValuePlacer::sink(BasicBlock &Block) {
  for (Instruction &I : make_early_inc_range(reverse(Block))) {
    BasicBlock *Latest = findLatestBlock(I);
    // A block where paths join runs no less often, so moving there would only
    // keep the operands live for longer.
    if (Latest != &Block && Latest->getSinglePredecessor() &&
        getFreedom(I) != Freedom::None)
      I.moveBefore(Latest->getFirstInsertionPt());
  }
}

/// Moves each instruction of \p Block that is the last to use some value to
/// just after its operands, if the block reads too many values from outside.
void ValuePlacer::relieve(BasicBlock &Block) {
  BasicBlock *Before = Block.getSinglePredecessor();
  if (!Before || !hasNItemsOrMore(Block, MaxLiveValues / 8) ||
      Loops.getLoopFor(Before) != Loops.getLoopFor(&Block))
    return;
  SmallPtrSet<const Value *, 32> Live;
  unsigned NumLive = 0;
  for (const Instruction &I : Block)
    for (const Value *Operand : I.operands())
      if (const auto *Source = dyn_cast<Instruction>(Operand);
          Source && Source->getParent() == Before && Live.insert(Source).second)
        NumLive += getWidth(Source->getType());
  if (NumLive <= MaxLiveValues)
    return;

  // Number the predecessor's instructions. One that moves takes the number of
  // its last operand, and goes after all that already have that number.
  DenseMap<const Value *, unsigned> Numbers;
  SmallVector<Instruction *, 0> Ends = {nullptr};
  for (Instruction &I : *Before) {
    if (!isa<PHINode>(I))
      Ends.push_back(&I);
    Numbers[&I] = isa<PHINode>(I) ? 0 : Ends.size() - 1;
  }
  for (Instruction &I : make_early_inc_range(Block)) {
    unsigned Last = 0;
    bool IsReady = true, EndsLife = false;
    for (const Value *Operand : I.operands()) {
      const auto *Source = dyn_cast<Instruction>(Operand);
      IsReady &= !Source || Source->getParent() != &Block;
      Last = std::max(Last, Numbers.lookup(Operand));
      EndsLife |= Source && !Source->hasNUsesOrMore(MaxUses) &&
                  all_of(Source->users(), [&](const User *U) {
                    return U == &I || Numbers.contains(U);
                  });
    }
    if (!IsReady || !EndsLife || Last == 0 ||
        getFreedom(I) != Freedom::Speculates)
      continue;
    I.moveAfter(Ends[Last]);
    Ends[Last] = &I;
    Numbers[&I] = Last;
  }
}

void ValuePlacer::run() {
  Tree.updateDFSNumbers();
  SmallVector<const DomTreeNode *, 32> Nodes = {Tree.getRootNode()};
  SmallVector<BasicBlock *, 32> Order;
  bool HasLoops = false;
  while (!Nodes.empty()) {
    const DomTreeNode *Node = Nodes.pop_back_val();
    Nodes.append(Node->begin(), Node->end());
    Order.push_back(Node->getBlock());
    HasLoops = HasLoops ||
               any_of(successors(Order.back()), [&](const BasicBlock *Next) {
                 return Tree.dominates(Tree[Next], Node);
               });
  }
  if (HasLoops)
    Loops.analyze(Tree);
  for (BasicBlock *Block : Order)
    if (const Loop *L = Loops.getLoopFor(Block))
      hoistInvariants(*Block, *L);
  for (BasicBlock *Block : reverse(Order))
    if (!Tree[Block]->isLeaf())
      sink(*Block);
  for (BasicBlock *Block : Order)
    relieve(*Block);
}

PreservedAnalyses PlaceValuesPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  for (Function &F : M)
    if (IF && !F.empty() && &F.front() != &F.back())
      ValuePlacer(F, *IF).run();
  return PreservedAnalyses::none();
}
