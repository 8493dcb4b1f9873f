//===- Simplify.cpp - Quick clean-up --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Folds, deduplicates and removes instructions in one fast pass, the optimizer
/// of `-O1`. It walks the dominator tree. Each instruction is simplified, or
/// else replaced by an equal one that dominates it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/Simplify.h"
#include "Peephole.h"
#include "RetypePhis.h"
#include "shaderopt/IR/Hints.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;

/// Limits the rounds, since folding a branch may uncover more to fold.
static constexpr unsigned MaxRounds = 4;

namespace {

/// Equates instructions that compute the same.
struct ByValue : DenseMapInfo<Instruction *> {
  static unsigned getHashValue(const Instruction *I) {
    constexpr uint64_t Odd = 0x9e3779b97f4a7c15;
    uint64_t Hash = I->getOpcode() + uintptr_t(I->getType());
    for (const Value *Operand : I->operand_values())
      Hash = (Hash ^ uintptr_t(Operand)) * Odd;
    return Hash >> 32;
  }

  static bool isEqual(const Instruction *A, const Instruction *B) {
    if (A == B)
      return true;
    if (B == getEmptyKey() || B == getTombstoneKey() || A == getEmptyKey() ||
        A == getTombstoneKey())
      return false;
    return A->isIdenticalTo(B);
  }
};

class Simplifier {
public:
  explicit Simplifier(Function &F) : F(F), B(*F.getParent()) {}

  void run();

private:
  void flattenEmptyIf(BasicBlock &Join);
  void simplifyGraph();
  void walk();
  void walk(BasicBlock &Block);
  bool isReusable(const Instruction &I);
  Value *simplifyPhi(PHINode &Phi);
  Value *findEqual(Instruction &I);

  Function &F;
  ShaderBuilder B;
  /// Absent for a function of one block.
  std::optional<DominatorTree> Tree;
  DenseSet<Instruction *, ByValue> Available;
  /// Valid for one walk, which changes nothing that it has left behind.
  LaneSources Lanes;
  SmallDenseMap<const Function *, bool, 32> ReusableCallees;
};

} // namespace

bool Simplifier::isReusable(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
               ExtractElementInst, InsertElementInst, ShuffleVectorInst,
               ExtractValueInst, InsertValueInst, GetElementPtrInst,
               FreezeInst>(I);
  const Function *Callee = Call->getCalledFunction();
  if (!Callee)
    return false;
  auto [Place, IsNew] = ReusableCallees.try_emplace(Callee);
  if (IsNew) {
    const OpCode Code = getOpCode(*Callee);
    Place->second =
        Code == OpCode::None
            ? Callee->doesNotAccessMemory() && !Callee->isConvergent()
            : getEffect(Code, *Callee) <= Effect::Fetches;
  }
  return Place->second;
}

Value *Simplifier::simplifyPhi(PHINode &Phi) {
  Value *Only = Phi.hasConstantValue();
  auto *Definition = dyn_cast_or_null<Instruction>(Only);
  return !Definition || (Tree && Tree->dominates(Definition, &Phi)) ? Only
                                                                    : nullptr;
}

Value *Simplifier::findEqual(Instruction &I) {
  if (!isReusable(I))
    return nullptr;
  auto [Place, IsNew] = Available.insert(&I);
  if (IsNew || *Place == &I)
    return nullptr;
  Instruction *Earlier = *Place;
  if (Earlier->getParent() == I.getParent() ||
      Tree->dominates(Earlier->getParent(), I.getParent())) {
    if (isRelaxed(Earlier) && !isRelaxed(&I))
      setRelaxed(*Earlier, false);
    return Earlier;
  }
  // The earlier instruction dominates nothing that the walk still has to visit.
  *Place = &I;
  return nullptr;
}

void Simplifier::walk(BasicBlock &Block) {
  for (auto Next = Block.begin(); Next != Block.end();) {
    Instruction &I = *Next++;
    // The sweep at the end removes it.
    if (I.use_empty() && !I.isTerminator())
      continue;
    Instruction *Before = I.getPrevNode();
    auto *Phi = dyn_cast<PHINode>(&I);
    Value *Better = Phi ? simplifyPhi(*Phi) : simplifyLocally(I, B, Lanes);
    if (!Better)
      Better = findEqual(I);
    if (!Better)
      continue;
    if (isRelaxed(&I) && Better == I.getPrevNode() && Better != Before)
      setRelaxed(*I.getPrevNode());
    I.replaceAllUsesWith(Better);
    I.eraseFromParent();
    // Visit the instructions that the rewrite inserted too.
    Next = Before ? std::next(Before->getIterator()) : Block.begin();
  }
}

void Simplifier::walk() {
  Lanes = {};
  Available.clear();
  Available.reserve(countInstructions(F));
  if (&F.front() == &F.back()) {
    Tree.reset();
    return walk(F.front());
  }
  Tree.emplace(F);
  Tree->updateDFSNumbers();
  SmallVector<DomTreeNode *, 16> Work = {Tree->getRootNode()};
  while (!Work.empty()) {
    DomTreeNode *Node = Work.pop_back_val();
    BasicBlock *Block = Node->getBlock();
    if (isa<PHINode>(Block->front()) &&
        any_of(predecessors(Block),
               [&](BasicBlock *From) { return Tree->dominates(Block, From); }))
      breakDeadCycles(*Block);
    walk(*Block);
    Work.append(Node->begin(), Node->end());
  }
}

static bool branchesOnConstant(const BasicBlock &Block) {
  const Instruction *Last = Block.getTerminator();
  return Last->getNumSuccessors() > 1 && isa<ConstantInt>(Last->getOperand(0));
}

/// Makes selects of the phis of \p Join, if it ends an `if` whose arms do
/// nothing.
void Simplifier::flattenEmptyIf(BasicBlock &Join) {
  BasicBlock *True, *False;
  BranchInst *Branch =
      Join.hasNPredecessors(2) ? GetIfCondition(&Join, True, False) : nullptr;
  if (!Branch || True == False || isa<TrueOp>(Branch->getCondition()) ||
      getBranchHint(*Branch) == BranchHint::DontFlatten)
    return;
  BasicBlock *Head = Branch->getParent();
  auto IsEmpty = [Head](BasicBlock *Arm) {
    return Arm == Head || Arm->front().isTerminator();
  };
  if (Head == &Join || !IsEmpty(True) || !IsEmpty(False) ||
      !all_of(Join.phis(),
              [](PHINode &Phi) { return isValueType(Phi.getType()); }))
    return;
  B.SetInsertPoint(Branch);
  for (PHINode &Phi : make_early_inc_range(Join.phis())) {
    Phi.replaceAllUsesWith(B.CreateSelect(Branch->getCondition(),
                                          Phi.getIncomingValueForBlock(True),
                                          Phi.getIncomingValueForBlock(False)));
    Phi.eraseFromParent();
  }
  Branch->setCondition(B.getTrue());
}

/// Folds branches on constants, and joins blocks that always run together.
void Simplifier::simplifyGraph() {
  if (&F.front() == &F.back())
    return;
  for (BasicBlock &Block : F)
    if (branchesOnConstant(Block))
      ConstantFoldTerminator(&Block);
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Block : make_early_inc_range(F)) {
    BasicBlock *Before = Block.getSinglePredecessor();
    if (Before && Before->getSingleSuccessor())
      MergeBlockIntoPredecessor(&Block);
  }
}

void Simplifier::run() {
  simplifyGraph();
  retypePhis(F, B);
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    walk();
    removeDeadCode(F);
    for (BasicBlock &Block : F)
      flattenEmptyIf(Block);
    if (none_of(F, branchesOnConstant))
      return;
    simplifyGraph();
  }
  removeDeadCode(F);
}

PreservedAnalyses SimplifyPass::run(Function &F, FunctionAnalysisManager &) {
  Simplifier(F).run();
  return PreservedAnalyses::none();
}
