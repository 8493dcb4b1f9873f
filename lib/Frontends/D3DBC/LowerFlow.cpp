//===- LowerFlow.cpp - Flow control to IR ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers branches and loops to basic blocks, and inlines each call. Inlining
/// also passes the caller's loop counter, aL, to the subroutine.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::BasicBlock;

/// The condition of \p I, which is its last source or the comparison of two.
Value *Lowering::readCondition(const Instruction &I) {
  if (I.Compare == Comparison::None)
    return read(I.Src[I.Info->numSources() - 1], bit(X));
  Value *Left = read(I.Src[0], bit(X));
  return compare(I.Compare, Left, read(I.Src[1], bit(X)));
}

/// Falls through to \p Block, which now has all its predecessors. Only the
/// values that were built before \p Mark dominate it.
void Lowering::joinAt(BasicBlock *Block, size_t Mark) {
  Regs.flush();
  B.CreateBr(Block);
  resumeAt(Block, Mark);
}

void Lowering::resumeAt(BasicBlock *Block, size_t Mark) {
  Block->moveAfter(B.GetInsertBlock());
  Lanes.forgetSince(Mark);
  Regs.enter(Block, /*IsComplete=*/true);
}

/// Goes on if \p Condition is \p Stay, and else branches to \p Target.
void Lowering::leaveUnless(Value *Condition, bool Stay, BasicBlock *Target) {
  Regs.flush();
  BasicBlock *Rest = B.createBlock();
  B.CreateCondBr(Condition, Stay ? Rest : Target, Stay ? Target : Rest);
  Regs.proceed(Rest);
}

/// What follows the jump is lowered into a block that nothing reaches.
void Lowering::jump(BasicBlock *Target) {
  Regs.flush();
  B.CreateBr(Target);
  Regs.enter(B.createBlock(), /*IsComplete=*/true);
}

Lowering::Construct Lowering::beginIf(const Instruction &I) {
  BasicBlock *Otherwise = B.createBlock();
  leaveUnless(readCondition(I), /*Stay=*/true, Otherwise);
  return {&I, Lanes.mark(), Otherwise};
}

bool Lowering::expectOpen(const Instruction &I, const Routine &R,
                          std::initializer_list<Opcode> Starts) {
  if (R.Open.empty())
    fail("{0} has no matching if, loop or rep", I.Info->Mnemonic);
  else if (!llvm::is_contained(Starts, R.Open.back().Start->op()))
    fail("{0} cannot end the {1} at byte {2:x}", I.Info->Mnemonic,
         R.Open.back().Start->Info->Mnemonic, R.Open.back().Start->Offset);
  return !failed();
}

void Lowering::lowerElse(const Instruction &I, Routine &R) {
  if (!expectOpen(I, R, {Opcode::If, Opcode::IfCompare}))
    return;
  Construct &If = R.Open.back();
  BasicBlock *End = B.createBlock();
  Regs.flush();
  B.CreateBr(End);
  resumeAt(If.Exit, If.Mark);
  If.Start = &I;
  If.Exit = End;
}

void Lowering::beginLoop(const Instruction &I, Routine &R) {
  // The count, and for `loop` the first value and the step of aL.
  const Vec4 Control = readLanes(I.Src[I.Info->numSources() - 1], XYZ);
  Value *Count = Lanes.scalar(Control[X]);
  Regs.flush();
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Header = B.createBlock();
  B.CreateBr(Header);
  Regs.enter(Header, /*IsComplete=*/false);
  llvm::PHINode *Iterations = B.CreatePHI(B.getInt32Ty(), 2);
  Iterations->addIncoming(B.getIndex(0), Before);

  BasicBlock *Exit = B.createBlock();
  R.Open.push_back(
      {&I, Lanes.mark(), Exit, Iterations, R.BreakTarget, LoopCounter});
  R.BreakTarget = Exit;
  leaveUnless(B.CreateICmpSLT(Iterations, Count), /*Stay=*/true, Exit);
  if (I.op() == Opcode::Loop) {
    Value *Distance = B.CreateMul(Iterations, Lanes.scalar(Control[Z]));
    LoopCounter = B.CreateAdd(Distance, Lanes.scalar(Control[Y]));
  }
}

void Lowering::endLoop(const Instruction &I, Routine &R) {
  if (!expectOpen(I, R,
                  {I.op() == Opcode::EndLoop ? Opcode::Loop : Opcode::Rep}))
    return;
  const Construct Loop = R.Open.pop_back_val();
  Regs.flush();
  Loop.Iterations->addIncoming(B.CreateAdd(Loop.Iterations, B.getIndex(1)),
                               B.GetInsertBlock());
  B.CreateBr(Loop.Iterations->getParent());
  resumeAt(Loop.Exit, Loop.Mark);
  R.BreakTarget = Loop.OuterBreakTarget;
  LoopCounter = Loop.OuterCounter;
}

void Lowering::lowerBreak(const Instruction &I, const Routine &R) {
  if (!R.BreakTarget)
    fail("{0} is outside a loop", I.Info->Mnemonic);
  else if (I.op() == Opcode::Break)
    jump(R.BreakTarget);
  else
    leaveUnless(readCondition(I), /*Stay=*/false, R.BreakTarget);
}

void Lowering::lowerCall(const Instruction &I) {
  const auto Label = Labels.find(I.Src[0].Index);
  if (Label == Labels.end())
    return fail("{0} is not defined", I.Src[0].name());
  if (CallDepth == MaxCallDepth)
    return fail(
        pastLimit("calls are recursive, or nested past the limit of {0}"),
        MaxCallDepth);
  std::optional<Construct> If;
  if (I.op() == Opcode::CallNZ)
    If = beginIf(I);
  ++CallDepth;
  lowerRoutine(Label->second);
  --CallDepth;
  if (If && !failed())
    joinAt(If->Exit, If->Mark);
}

/// Returns false if \p I is no flow control.
bool Lowering::lowerFlow(const Instruction &I, Routine &R) {
  switch (I.op()) {
  case Opcode::If:
  case Opcode::IfCompare:
    R.Open.push_back(beginIf(I));
    return true;
  case Opcode::Else:
    lowerElse(I, R);
    return true;
  case Opcode::EndIf:
    if (expectOpen(I, R, {Opcode::If, Opcode::IfCompare, Opcode::Else})) {
      const Construct If = R.Open.pop_back_val();
      joinAt(If.Exit, If.Mark);
    }
    return true;
  case Opcode::Loop:
  case Opcode::Rep:
    beginLoop(I, R);
    return true;
  case Opcode::EndLoop:
  case Opcode::EndRep:
    endLoop(I, R);
    return true;
  case Opcode::Break:
  case Opcode::BreakCompare:
  case Opcode::BreakP:
    lowerBreak(I, R);
    return true;
  case Opcode::Call:
  case Opcode::CallNZ:
    lowerCall(I);
    return true;
  case Opcode::Ret:
    if (!R.Exit)
      R.Exit = B.createBlock();
    jump(R.Exit);
    return true;
  default:
    return false;
  }
}

/// Lowers from instruction \p First up to the routine's last `ret`, the next
/// label or the end.
void Lowering::lowerRoutine(size_t First) {
  const ArrayRef<Instruction> All = Shader.Instructions;
  const size_t Mark = Lanes.mark();
  Routine R;
  for (size_t N = First; N != All.size() && !failed(); ++N) {
    const Instruction &I = All[N];
    Offset = I.Offset;
    B.setPlace(N);
    if (I.op() == Opcode::Label || (I.op() == Opcode::Ret && R.Open.empty()))
      break;
    if (CallDepth && ++NumCalledInstructions > MaxCalledInstructions)
      return fail(
          pastLimit("calls expand to more than the limit of {0} instructions"),
          MaxCalledInstructions);
    if (!lowerFlow(I, R))
      lowerInstruction(I, N + 1 != All.size() && All[N + 1].CoIssued);
  }
  if (!R.Open.empty()) {
    Offset = R.Open.back().Start->Offset;
    fail("this {0} has no matching end instruction",
         R.Open.back().Start->Info->Mnemonic);
  }
  if (R.Exit && !failed())
    joinAt(R.Exit, Mark);
}
