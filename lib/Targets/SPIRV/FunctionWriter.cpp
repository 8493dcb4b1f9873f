//===- FunctionWriter.cpp - Control flow in SPIR-V ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes a function's blocks, phis and structured control flow as SPIR-V.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "Arithmetic.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/Hints.h"
#include "shaderopt/IR/Precision.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

/// SPIR-V's universal limit.
static constexpr unsigned MaxSwitchCases = 16383;
static constexpr Literal NoControl = {0};

namespace {

class FunctionWriter {
public:
  FunctionWriter(WriterContext &W, OperationWriter &Operations,
                 const Function &F, const StructuredCFG &CFG)
      : W(W), Operations(Operations), F(F), CFG(CFG),
        Labels(F.getMaxBlockNumber(), Id::None) {}

  void write();

private:
  Id getLabel(const BasicBlock *Block);
  void writeBlock(const BasicBlock &Block);
  Id writePhi(const PHINode &Phi);
  void writeMerge(const BasicBlock &Block);
  void writeTerminator(const Instruction &I);

  WriterContext &W;
  OperationWriter &Operations;
  const Function &F;
  const StructuredCFG &CFG;
  /// By the number of the block.
  SmallVector<Id, 16> Labels;
  SmallVector<unsigned, 16> Positions;
  size_t StartOfVariables = 0;
  /// The merge blocks of constructs that nothing leaves.
  SmallVector<Id, 2> DeadEnds;
  /// The operands of phis, which may be written later than those.
  SmallVector<std::pair<size_t, const Value *>, 16> Incoming;
};

} // namespace

Id FunctionWriter::getLabel(const BasicBlock *Block) {
  if (!Block)
    return DeadEnds.emplace_back(W.createId());
  Id &Label = Labels[Block->getNumber()];
  if (Label == Id::None)
    Label = W.createId();
  return Label;
}

Id FunctionWriter::writePhi(const PHINode &Phi) {
  const Id Type = W.getType(Phi.getType());
  // The opcode, type and result come first.
  const size_t Start = W.getPosition() + 3;
  OperandList Ops;
  // LLVM names a predecessor once for each edge, and SPIR-V once in all. The
  // order of the blocks makes the output independent of the passes' order.
  SmallVector<std::pair<unsigned, unsigned>, 8> Order;
  for (const auto [Index, From] : enumerate(Phi.blocks()))
    Order.emplace_back(Positions[From->getNumber()], Index);
  sort(Order);
  Order.erase(unique(Order, [](auto A, auto B) { return A.first == B.first; }),
              Order.end());
  for (const unsigned Index : make_second_range(Order)) {
    Incoming.emplace_back(Start + Ops.size(), Phi.getIncomingValue(Index));
    Ops.append({Id::None, getLabel(Phi.getIncomingBlock(Index))});
  }
  return W.emit(Op::OpPhi, Type, Ops);
}

static void appendLoopControl(const WriterContext &W, LoopHint Hint,
                              OperandList &Ops) {
  using Mask = spv::LoopControlMask;
  const Mask Control = Hint.Kind == LoopHint::None     ? Mask::MaskNone
                       : Hint.Kind == LoopHint::Unroll ? Mask::Unroll
                                                       : Mask::DontUnroll;
  if (Hint.Count && W.isAtLeast(1, 4))
    Ops.append({Literal{to_underlying(Control | Mask::PartialCount)},
                Literal{Hint.Count}});
  else
    Ops.push_back(Literal{to_underlying(Control)});
}

void FunctionWriter::writeMerge(const BasicBlock &Block) {
  const StructuredCFG::Construct &C = CFG.getConstruct(Block);
  if (C.Kind == StructuredCFG::Construct::Loop) {
    OperandList Ops = {getLabel(C.Merge), getLabel(C.Continue)};
    appendLoopControl(W, getLoopHint(C.Continue->back()), Ops);
    W.emitVoid(Op::OpLoopMerge, Ops);
  } else if (C.Kind != StructuredCFG::Construct::None) {
    using Mask = spv::SelectionControlMask;
    const BranchHint Hint = getBranchHint(Block.back());
    const Mask Control = Hint == BranchHint::None      ? Mask::MaskNone
                         : Hint == BranchHint::Flatten ? Mask::Flatten
                                                       : Mask::DontFlatten;
    W.emitVoid(Op::OpSelectionMerge,
               {getLabel(C.Merge), Literal{to_underlying(Control)}});
  }
}

void FunctionWriter::writeTerminator(const Instruction &I) {
  writeMerge(*I.getParent());
  if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
    const Id First = getLabel(Branch->getSuccessor(0));
    if (Branch->isUnconditional())
      return W.emitVoid(Op::OpBranch, {First});
    return W.emitVoid(Op::OpBranchConditional,
                      {W.get(Branch->getCondition()), First,
                       getLabel(Branch->getSuccessor(1))});
  }
  if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    if (!Switch->getCondition()->getType()->isIntegerTy(32)) {
      W.refuse(I);
      return;
    }
    if (Switch->getNumCases() > MaxSwitchCases)
      W.fail(ErrorKind::Limit, "a switch passes SPIR-V's limit of 16383 cases");
    OperandList Ops = {W.get(Switch->getCondition()),
                       getLabel(Switch->getDefaultDest())};
    for (const auto &Case : Switch->cases())
      Ops.append({Literal{uint32_t(Case.getCaseValue()->getZExtValue())},
                  getLabel(Case.getCaseSuccessor())});
    return W.emitVoid(Op::OpSwitch, Ops);
  }
  if (!isa<ReturnInst, UnreachableInst>(I))
    W.refuse(I);
  W.emitVoid(isa<ReturnInst>(I) ? Op::OpReturn : Op::OpUnreachable);
}

void FunctionWriter::writeBlock(const BasicBlock &Block) {
  W.startBlock(getLabel(&Block));
  if (Block.isEntryBlock())
    StartOfVariables = W.getPosition();
  Operations.Lines.startBlock();

  for (const Instruction &I : Block) {
    Id Result = Id::None;
    const Id FirstNew = W.getBound();
    Operations.Lines.write(I);
    W.setCurrent(&I);
    if (const auto *Call = dyn_cast<CallInst>(&I)) {
      const OpCode Code = getOpCode(Call);
      Result =
          Code == OpCode::None
              ? writeIntrinsic(W, *Call)
              : Operations.write(static_cast<const ShaderOp &>(*Call), Code);
      if (getOpInfo(Code).Effect == Effect::Terminates) {
        // In SPIR-V it is the block's terminator.
        if (!succ_empty(&Block))
          W.fail(Twine("'unreachable' must follow '") + getOpInfo(Code).Name +
                 "'");
        return;
      }
    } else if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      Result = writePhi(*Phi);
    } else if (const auto *Load = dyn_cast<LoadInst>(&I)) {
      Result = Operations.Variables.write(*Load);
    } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      Operations.Variables.write(*Store);
    } else if (I.isTerminator()) {
      writeTerminator(I);
    } else if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      Operations.Variables.declare(*Alloca);
    } else if (!isa<GetElementPtrInst>(I)) {
      Result = writeArithmetic(W, I);
    }
    if (Result != Id::None)
      W.set(&I, Result);
    if (isRelaxed(&I) && Result >= FirstNew && !isa<SnippetOp>(I))
      W.decorate(Result, spv::Decoration::RelaxedPrecision);
  }
}

void FunctionWriter::write() {
  Operations.Snippets.startFunction();
  Positions.resize(Labels.size());
  for (const auto [Position, Block] : enumerate(F))
    Positions[Block.getNumber()] = Position;
  for (const BasicBlock &Block : F)
    writeBlock(Block);
  W.setCurrent(nullptr);
  for (Id Label : DeadEnds) {
    W.startBlock(Label);
    W.emitVoid(Op::OpUnreachable);
  }
  for (auto [Position, V] : Incoming)
    W.patch(Position, W.get(V));
  W.endFunction(StartOfVariables);
}

Id writer::writeFunction(WriterContext &W, OperationWriter &Operations,
                         const Function &F) {
  Expected<StructuredCFG> CFG = StructuredCFG::compute(F);
  if (!CFG)
    return W.fail(CFG.takeError());
  const Id Void = W.getType(Op::OpTypeVoid);
  const Id Result = W.emit(Op::OpFunction, Void,
                           {NoControl, W.getType(Op::OpTypeFunction, {Void})});
  FunctionWriter(W, Operations, F, *CFG).write();
  return Result;
}
