//===- Choices.cpp - Choices between handles or pointers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the values that a network of phis and selects can produce, and builds
/// a parallel network of integers that identify them.
///
//===----------------------------------------------------------------------===//

#include "Choices.h"
#include "Steps.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

/// The operands whose value a node passes on.
static iterator_range<Use *> getSources(Instruction &Node) {
  if (isa<PHINode>(Node))
    return Node.operands();
  if (isa<SelectInst>(Node))
    return drop_begin(Node.operands());
  return {Node.op_begin(), Node.op_begin() + 1};
}

Choices::Choices(const char *PassName, ArrayRef<Value *> Roots)
    : PassName(PassName) {
  auto Add = [&](Value *V) {
    if (isa<PHINode, SelectInst, FreezeInst, GetElementPtrInst,
            AddrSpaceCastInst, BitCastInst>(V))
      Nodes.insert(cast<Instruction>(V));
    else if (isa<UndefValue, ConstantPointerNull>(V))
      Undefined.push_back(V);
    else
      Leaves.insert(V);
  };
  for_each(Roots, Add);
  for (unsigned Next = 0; Next < Nodes.size(); ++Next)
    for_each(getSources(*Nodes[Next]), Add);
}

Error Choices::findOrigins(ArrayRef<unsigned> LeafOrigins, StringRef What) {
  Noun = What;
  DenseMap<Value *, SmallVector<Instruction *, 2>> Readers;
  for (Instruction *Node : Nodes)
    for (Value *Source : getSources(*Node))
      Readers[Source].push_back(Node);

  SmallVector<std::pair<Value *, unsigned>, 16> Worklist;
  SmallVector<Value *, 8> Numbers;
  for (auto [Leaf, Origin] : zip_equal(Leaves, LeafOrigins)) {
    Worklist.emplace_back(Leaf, Origin);
    Numbers.push_back(
        ConstantInt::get(Type::getInt32Ty(Leaf->getContext()), Origin));
  }
  while (!Worklist.empty()) {
    auto [V, Origin] = Worklist.pop_back_val();
    SmallVector<unsigned, 2> &Known = Origins[V];
    unsigned *Place = lower_bound(Known, Origin);
    if (Place != Known.end() && *Place == Origin)
      continue;
    Known.insert(Place, Origin);
    if (Known.size() > MaxChoices)
      return atSourceOf(
          *V,
          makeError(
              pastLimit(
                  "an access chooses among more than the limit of {0} {1}s"),
              MaxChoices, Noun));
    for (Instruction *Reader : Readers[V])
      Worklist.emplace_back(Reader, Origin);
  }
  if (!Numbers.empty())
    Selectors = mirror(Numbers[0]->getType(), Numbers);
  return Error::success();
}

/// Creates the integer counterpart of \p Node. Its operands are set later.
static Instruction *createTwin(Instruction &Node, Constant *Zero,
                               bool AddOffsets) {
  if (auto *Phi = dyn_cast<PHINode>(&Node)) {
    PHINode *Twin = PHINode::Create(Zero->getType(), Phi->getNumOperands(), "",
                                    Node.getIterator());
    for (BasicBlock *From : Phi->blocks())
      Twin->addIncoming(Zero, From);
    return Twin;
  }
  IRBuilder<> B(&Node);
  if (isa<SelectInst>(Node))
    return B.Insert(SelectInst::Create(Node.getOperand(0), Zero, Zero));
  Value *Offset = Zero;
  if (AddOffsets && isa<GetElementPtrInst>(Node))
    Offset = emitGEPOffset(&B, Node.getDataLayout(), &Node,
                           /*NoAssumptions=*/true);
  return B.Insert(BinaryOperator::CreateAdd(Zero, Offset));
}

Choices::Mirror Choices::mirror(Type *T, ArrayRef<Value *> LeafValues,
                                bool AddOffsets) const {
  Mirror Result;
  Constant *Zero = Constant::getNullValue(T);
  for (Value *V : Undefined)
    Result[V] = Zero;
  for (auto [Leaf, V] : zip_equal(Leaves, LeafValues))
    Result[Leaf] = V;

  SmallSetVector<Instruction *, 8> Twins;
  for (Instruction *Node : Nodes) {
    Twins.insert(createTwin(*Node, Zero, AddOffsets));
    Result[Node] = Twins.back();
  }
  for (auto [Node, Twin] : zip_equal(Nodes, Twins))
    for (const Use &Source : getSources(*Node))
      Twin->setOperand(Source.getOperandNo(), Result.lookup(Source.get()));

  // Often every choice gives the same number.
  while (!Twins.empty()) {
    Instruction *Twin = Twins.pop_back_val();
    Value *Simpler = simplifyInstruction(Twin, Twin->getDataLayout());
    if (!Simpler)
      continue;
    for (User *U : Twin->users())
      if (U != Twin)
        Twins.insert(cast<Instruction>(U));
    Twin->replaceAllUsesWith(Simpler);
    Twin->eraseFromParent();
  }
  return Result;
}

Value *Choices::getSelector(Value *V) { return Selectors.lookup(V); }

static Instruction *copyUser(ShaderBuilder &B, const Use &U, Value *Operand) {
  Instruction *Copy = cast<Instruction>(U.getUser())->clone();
  Copy->setOperand(U.getOperandNo(), Operand);
  Copy->insertInto(B.GetInsertBlock(), B.GetInsertPoint());
  return Copy;
}

/// Runs a copy of the access for every origin and selects the result, since a
/// branch would make the quad diverge.
static Value *selectCopy(Use &U, Value *Selector, ArrayRef<unsigned> Origins,
                         Choices::OperandMaker Make,
                         SmallVectorImpl<Instruction *> &Copies) {
  ShaderBuilder B(cast<Instruction>(U.getUser()));
  Value *Result = nullptr;
  for (unsigned Origin : Origins) {
    Value *IsChosen = B.CreateICmpEQ(Selector, B.getInt32(Origin));
    Copies.push_back(copyUser(B, U, Make(B, Origin, IsChosen)));
    Result = Result ? B.CreateSelect(IsChosen, Copies.back(), Result)
                    : Copies.back();
  }
  return Result;
}

static Value *branchToCopy(Use &U, Value *Selector, ArrayRef<unsigned> Origins,
                           Choices::OperandMaker Make,
                           SmallVectorImpl<Instruction *> &Copies) {
  auto *User = cast<Instruction>(U.getUser());
  BasicBlock *Before = User->getParent();
  BasicBlock *After = Before->splitBasicBlock(User);
  Before->getTerminator()->eraseFromParent();
  ShaderBuilder B(User);
  PHINode *Result = User->use_empty()
                        ? nullptr
                        : B.CreatePHI(User->getType(), Origins.size());

  SmallVector<BasicBlock *, 4> Cases;
  for (unsigned Origin : Origins) {
    B.SetInsertPoint(Cases.emplace_back(B.createBlock()));
    Copies.push_back(copyUser(B, U, Make(B, Origin, nullptr)));
    B.CreateBr(After);
    if (Result)
      Result->addIncoming(Copies.back(), Cases.back());
  }

  B.SetInsertPoint(Before);
  if (Cases.size() == 2) {
    B.CreateCondBr(B.CreateICmpEQ(Selector, B.getInt32(Origins[0])), Cases[0],
                   Cases[1]);
    return Result;
  }
  SwitchInst *Switch = B.CreateSwitch(Selector, Cases[0]);
  for (auto [Origin, Case] : drop_begin(zip_equal(Origins, Cases)))
    Switch->addCase(B.getInt32(Origin), Case);
  return Result;
}

Error Choices::resolve(Use &U, OperandMaker Make,
                       SmallVectorImpl<Instruction *> &Copies) {
  auto *User = cast<Instruction>(U.getUser());
  ArrayRef<unsigned> Candidates = getOrigins(U.get());
  if (Candidates.empty())
    return atSourceOf(
        *User,
        makeError(
            "an access has an undefined or null operand where it needs a {0}",
            Noun));
  if (Candidates.size() == 1) {
    ShaderBuilder B(User);
    U.set(Make(B, Candidates[0], nullptr));
    Copies.push_back(User);
    return Error::success();
  }

  NumCopies += Candidates.size();
  if (NumCopies > MaxAccessCopies)
    return atSourceOf(
        *User,
        makeError(
            pastLimit(
                "choices among {0}s would pass the limit of {1} copies of "
                "accesses"),
            Noun, MaxAccessCopies));
  auto *Op = dyn_cast<ShaderOp>(User);
  auto *Copy =
      Op && Op->getInfo().Effect == Effect::Derives ? selectCopy : branchToCopy;
  remark(RemarkKind::Missed, PassName,
         Copy == selectCopy ? "ChoiceToSelect" : "ChoiceToBranch", *User,
         "the access chooses among " + Twine(Candidates.size()) + " " + Noun +
             "s at run time, so it became " +
             (Copy == selectCopy ? "a select of" : "a branch to") +
             " one copy for each");
  replace(*User, Copy(U, getSelector(U.get()), Candidates, Make, Copies));
  return Error::success();
}
