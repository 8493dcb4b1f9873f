//===- Functions.cpp - Lowers blocks and calls ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the blocks, phis and calls of a DXIL function, in reverse post-order.
/// It also checks what the reader does not: that definitions dominate their
/// uses, and that phis match the predecessors of their blocks.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "shaderopt/IR/Hints.h"
#include "shaderopt/IR/Precision.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

constexpr unsigned MaxCallDepth = 32;

/// One call of a function.
struct Lowering::Frame {
  struct Block {
    /// The first and the last block of the IR that it was lowered to.
    BasicBlock *First = nullptr, *Last = nullptr;
    /// The incoming value from this block, for the phi that is being lowered.
    bc::ValueID Incoming = bc::None;
  };

  const bc::Function &F;
  Frame *Caller;
  unsigned Depth;
  SmallVector<Block, 8> Blocks;
  /// The phis that still lack their operands, and their blocks.
  SmallVector<std::pair<const bc::Instruction *, uint32_t>, 16> Phis;
  /// The blocks that return, which have no terminator yet, and their results.
  SmallVector<std::pair<BasicBlock *, Slot>, 2> Returns;
};

bool Lowering::isLast(const bc::Instruction &I) const {
  return !Current.Active->Caller && (&I + 1)->Opcode == Instruction::Ret;
}

Slot Lowering::lowerBody(const bc::Function &F, ArrayRef<Slot> Arguments) {
  Frame In{F, Current.Active, Current.Active ? Current.Active->Depth + 1 : 0};
  for (const Frame *Outer = In.Caller; Outer; Outer = Outer->Caller)
    if (&Outer->F == &F || In.Depth == MaxCallDepth)
      fail("calls of '" + F.Name +
           "' are recursive, or nested past the limit of " +
           Twine(MaxCallDepth));
  const ArrayRef<bc::Instruction> Code =
      Source.getInstructions({F.Blocks.front().Begin, F.Blocks.back().End});
  // A phi or a switch costs as much as it is long.
  constexpr uint64_t OperandsPerInstruction = 16;
  uint64_t Cost = 0;
  for (const bc::Instruction &I : Code) {
    if (I.Result != bc::None)
      Slots[I.Result].Kind = Slot::Unset;
    Cost += 1 + I.Operands.size() / OperandsPerInstruction;
  }
  spend(Cost);
  const Graph Blocks(Source, F);
  if (!Blocks.predecessors(0).empty())
    fail("a branch targets the entry block of '" + F.Name + "'");
  if (failed())
    return {};
  IsIrreducible |= !Blocks.isReducible();

  const SaveAndRestore<Position> Resume(Current, {&In, &Blocks});
  for (const auto [Number, Argument] : enumerate(Arguments))
    define(F.FirstArgument + Number, Argument);
  In.Blocks.resize(F.Blocks.size());
  for (const uint32_t Block : Blocks.order())
    In.Blocks[Block].First = Block == 0 ? B.GetInsertBlock() : B.createBlock();
  for (const uint32_t Block : Blocks.order()) {
    Current.Block = Block;
    lowerBlock(In);
    if (failed())
      return {};
  }
  for (const auto &[Phi, Block] : In.Phis) {
    Current.Block = Block;
    finishPhi(*Phi, In);
    if (failed())
      return {};
  }
  return joinReturns(In);
}

/// Whether \p I computes a `min16float`, which DXIL writes as `half`.
bool Lowering::hasMinimumPrecision(const bc::Instruction &I) const {
  if (I.Result == bc::None || P.Has16BitTypes)
    return false;
  const Type *Ty = Source.Values[I.Result].Ty;
  return (Ty->getNumContainedTypes() ? Ty->getContainedType(0) : Ty)
             ->isHalfTy() &&
         (I.Opcode != Instruction::Call ||
          Source.Functions[Source.Values[I.Operands[0]].Data].isOperation());
}

/// Gives the terminator that was built for \p I the attributes `[loop]`,
/// `[unroll]`, `[branch]` and `[flatten]`.
void Lowering::addHints(const bc::Instruction &I) {
  Instruction *Built = B.GetInsertBlock()->getTerminator();
  if (!Built)
    return;
  const auto GetOperands = [&](bc::NodeID ID) {
    return ID == bc::None ? ArrayRef<bc::NodeID>() : Source.Nodes[ID].Operands;
  };
  const auto GetLastNumber = [&](ArrayRef<bc::NodeID> Operands) -> uint64_t {
    const bc::ValueID ID = Operands.empty() || Operands.back() == bc::None
                               ? bc::None
                               : Source.Nodes[Operands.back()].Value;
    return ID == bc::None ? 0 : Source.getInteger(ID).value_or(0);
  };
  if (const uint64_t Hint = GetLastNumber(
          GetOperands(Source.getAttachment(I, "dx.controlflow.hints")));
      Hint <= to_underlying(BranchHint::Flatten) &&
      Built->getNumSuccessors() > 1)
    setBranchHint(*Built, BranchHint(Hint));

  LoopHint Hint;
  for (const bc::NodeID Property :
       GetOperands(Source.getAttachment(I, "llvm.loop"))) {
    const ArrayRef<bc::NodeID> Operands = GetOperands(Property);
    const StringRef Name = Operands.empty() || Operands[0] == bc::None
                               ? ""
                               : Source.Nodes[Operands[0]].Text;
    if (Name == "llvm.loop.unroll.disable")
      Hint.Kind = LoopHint::DontUnroll;
    else if (Name == "llvm.loop.unroll.full")
      Hint.Kind = LoopHint::Unroll;
    else if (Name == "llvm.loop.unroll.count")
      Hint.Count = GetLastNumber(Operands);
  }
  Built->setMetadata(LLVMContext::MD_loop, createLoopID(B.getContext(), Hint));
}

void Lowering::lowerBlock(Frame &In) {
  B.SetInsertPoint(In.Blocks[Current.Block].First);
  ArrayRef<bc::Instruction> Code =
      Source.getInstructions(In.F.Blocks[Current.Block]);
  while (Code.front().Opcode == Instruction::PHI && !failed())
    startPhi(*(Current.Instruction = &Code.consume_front()), In);
  for (const bc::Instruction &I : Code) {
    if (failed())
      return;
    Current.Instruction = &I;
    Lines.setPlace(B, I);
    std::optional<BlockEnd> Relaxed;
    if (hasMinimumPrecision(I))
      Relaxed.emplace(*B.GetInsertBlock());
    if (I.Opcode == Instruction::Call)
      lowerCall(I);
    else if (&I == &Code.back())
      lowerTerminator(I, In);
    else if (I.Opcode != bc::DebugCall)
      lowerInstruction(I);
    if (Relaxed)
      IF.Promises.RelaxedArithmetic |= Relaxed->relaxAppended();
  }
  if (Code.back().FirstAttachment != bc::None && !failed())
    addHints(Code.back());
  In.Blocks[Current.Block].Last = B.GetInsertBlock();
}

void Lowering::lowerTerminator(const bc::Instruction &I, Frame &In) {
  flushOutputs();
  const ArrayRef<uint32_t> Ops = I.Operands;
  const auto Target = [&](size_t N) { return In.Blocks[Ops[N]].First; };
  if (I.Opcode == Instruction::Ret) {
    const Slot Result = Ops.empty() ? Slot() : getSlot(Ops[0]);
    In.Returns.emplace_back(B.GetInsertBlock(), Result);
  } else if (I.Opcode == Instruction::Unreachable) {
    // Return instead of `unreachable`, since LLVM would delete the code that
    // leads to that.
    B.CreateRetVoid();
  } else if (I.Opcode == Instruction::Switch) {
    SwitchInst *Switch =
        B.CreateSwitch(get(Ops[0]), Target(1), Ops.size() / 2 - 1);
    for (size_t N = 2; N != Ops.size(); N += 2)
      Switch->addCase(cast<ConstantInt>(get(Ops[N])), Target(N + 1));
  } else if (Ops.size() == 1) {
    B.CreateBr(Target(0));
  } else {
    B.CreateCondBr(get(Ops[2]), Target(0), Target(1));
  }
}

Slot Lowering::joinReturns(Frame &In) {
  if (In.Returns.size() == 1) {
    B.SetInsertPoint(In.Returns[0].first);
    return In.Returns[0].second;
  }
  HasDeadBlocks |= In.Returns.empty();
  BasicBlock *Join = B.createBlock();
  for (const auto &[From, Result] : In.Returns)
    BranchInst::Create(Join, From);
  B.SetInsertPoint(Join);
  Type *Ty = getScalarType(In.F.ResultTy);
  if (Ty->isVoidTy())
    return {};
  PHINode *Phi = B.CreatePHI(Ty, In.Returns.size());
  for (const auto &[From, Result] : In.Returns)
    if (Result.Kind == Slot::Plain && Result.V->getType() == Ty)
      Phi->addIncoming(Result.V, From);
  if (In.Returns.empty() || Phi->getNumIncomingValues() != In.Returns.size())
    fail("'" + In.F.Name +
         "' has several returns, so its result must be a scalar");
  return Slot::plain(Phi);
}

void Lowering::lowerCall(const bc::Instruction &I) {
  const bc::Function &F = Source.Functions[Source.Values[I.Operands[0]].Data];
  if (!F.HasBody) {
    if (F.isOperation())
      lowerOperation(*this, I);
    else if (!F.Name.starts_with("llvm.lifetime.") &&
             F.Name != "llvm.donothing")
      fail("the function '" + F.Name + "' is not defined");
    return;
  }
  SmallVector<Slot, 4> Arguments;
  for (const bc::ValueID ID : I.Operands.drop_front())
    Arguments.push_back(getSlot(ID));
  const Slot Result = lowerBody(F, Arguments);
  if (I.Result != bc::None)
    define(I.Result, Result);
}

/// Gives the value for each edge into the current block.
bool Lowering::findIncoming(const bc::Instruction &I, Frame &In,
                            SmallVectorImpl<bc::ValueID> &Values) {
  const ArrayRef<uint32_t> From = Current.Blocks->predecessors(Current.Block);
  if (!From.empty() && From.size() <= I.Operands.size() / 2) {
    for (const uint32_t Block : From)
      In.Blocks[Block].Incoming = bc::None;
    for (size_t N = 0; N != I.Operands.size(); N += 2)
      In.Blocks[I.Operands[N + 1]].Incoming = I.Operands[N];
    for (const uint32_t Block : From)
      Values.push_back(In.Blocks[Block].Incoming);
    if (!is_contained(Values, bc::None))
      return true;
  }
  fail("the phi has no incoming value for one of its block's predecessors");
  return false;
}

void Lowering::startPhi(const bc::Instruction &I, Frame &In) {
  if (!Source.Values[I.Result].UsedParts)
    return;
  Type *Ty = Source.Values[I.Result].Ty;
  if (Ty->isIntegerTy() || Ty->isFloatingPointTy()) {
    define(I.Result,
           Slot::plain(B.CreatePHI(getScalarType(Ty), I.Operands.size() / 2)));
  } else if (isSplittable(Ty)) {
    SmallVector<Value *, 8> Phis;
    appendScalars(Constant::getNullValue(Ty), Phis);
    for (Value *&Phi : Phis)
      Phi = B.CreatePHI(Phi->getType(), I.Operands.size() / 2);
    defineParts(I.Result, Phis);
  } else {
    // The kind of handle or pointer is known only from the incoming values.
    Slot Model;
    for (size_t N = 0; N != I.Operands.size() && !Model.V; N += 2)
      Model = findModel(I.Operands[N]);
    if (!Model.V) {
      fail("none of the phi's incoming values is a known handle or pointer");
      return;
    }
    define(I.Result, withChoice(Model, B.CreatePHI(Model.V->getType(),
                                                   I.Operands.size() / 2)));
  }
  In.Phis.emplace_back(&I, Current.Block);
}

void Lowering::finishPhi(const bc::Instruction &I, Frame &In) {
  Current.Instruction = &I;
  SmallVector<bc::ValueID, 8> Incoming;
  if (!findIncoming(I, In, Incoming))
    return;
  const Slot Result = Slots[I.Result];
  SmallVector<Value *, 8> Phis, Values;
  if (Result.Kind == Slot::Split)
    getParts(I.Result, Phis);
  else
    Phis.push_back(Result.V);

  const ArrayRef<uint32_t> From = Current.Blocks->predecessors(Current.Block);
  for (size_t N = 0; N != From.size(); ++N) {
    BasicBlock *Last = In.Blocks[From[N]].Last;
    // Two edges from one block must bring the very same value.
    if (N == 0 || From[N] != From[N - 1]) {
      Current.Block = From[N];
      B.SetInsertPoint(Last, Last->getTerminator()->getIterator());
      Values.clear();
      if (Result.Kind == Slot::Split)
        getParts(Incoming[N], Values);
      else
        Values.push_back(getAlternative(Incoming[N], Result));
    }
    if (failed())
      return;
    for (const auto [Phi, V] : zip(Phis, Values))
      cast<PHINode>(Phi)->addIncoming(V, Last);
  }
}
