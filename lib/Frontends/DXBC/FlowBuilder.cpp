//===- FlowBuilder.cpp - Blocks for structured control flow ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the basic blocks for `if`, `loop` and `switch`, and their exits.
///
//===----------------------------------------------------------------------===//

#include "FlowBuilder.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

FlowBuilder::Construct &FlowBuilder::push() {
  Construct Next;
  if (!Open.empty())
    Next = {0, Open.back().Breakable, Open.back().Loop, Open.back().Routine};
  Next.Arm = ++NumArms;
  return Open.emplace_back(Next);
}

BasicBlock *FlowBuilder::getOrCreate(BasicBlock *&Block) {
  if (!Block)
    Block = B.createBlock();
  return Block;
}

void FlowBuilder::jump(BasicBlock *&Target) {
  if (isReachable())
    B.CreateBr(getOrCreate(Target));
  B.ClearInsertionPoint();
}

void FlowBuilder::jumpIf(Value *Condition, BasicBlock *&Target) {
  if (!isReachable() || Condition == B.getFalse())
    return;
  if (Condition == B.getTrue())
    return jump(Target);
  BasicBlock *Next = B.createBlock();
  B.CreateCondBr(Condition, getOrCreate(Target), Next);
  enter(Next);
}

/// Continues in \p Block, which has all its predecessors, or nowhere.
void FlowBuilder::enter(BasicBlock *Block) {
  if (!Block)
    return B.ClearInsertionPoint();
  // Blocks are made when first branched to, but should stand in source order.
  if (BasicBlock &Last = Block->getParent()->back(); &Last != Block)
    Block->moveAfter(&Last);
  B.SetInsertPoint(Block);
  Ctx.Regs.seal(Block);
}

/// Closes the innermost construct, and continues after it.
void FlowBuilder::leave() {
  BasicBlock *Exit = Open.pop_back_val().Exit;
  if (!Exit)
    return;
  jump(Exit);
  enter(Exit);
}

void FlowBuilder::beginIf(Value *Condition) {
  Construct &If = push();
  if (!isReachable() || Condition == B.getTrue())
    return;
  if (Condition == B.getFalse())
    return jump(If.Other);
  BasicBlock *Then = B.createBlock();
  B.CreateCondBr(Condition, Then, getOrCreate(If.Other));
  enter(Then);
}

void FlowBuilder::beginElse() {
  Construct &If = Open.back();
  If.HasElse = true;
  If.Arm = ++NumArms;
  jump(If.Exit);
  enter(If.Other);
}

void FlowBuilder::endIf() {
  if (Construct &If = Open.back(); !If.HasElse)
    If.Exit = If.Other;
  leave();
}

void FlowBuilder::beginLoop() {
  Construct &Loop = push();
  Loop.Breakable = Loop.Loop = Open.size() - 1;
  jump(Loop.Other);
  if (Loop.Other)
    B.SetInsertPoint(Loop.Other);
}

void FlowBuilder::endLoop() {
  jump(Open.back().Other);
  leave();
}

void FlowBuilder::keepInLoops() {
  for (unsigned Loop = Open.back().Loop; Loop && isReachable();
       Loop = Open[Loop - 1].Loop) {
    BasicBlock *Next = B.createBlock();
    B.CreateCondBr(B.createTrue(), Next, Open[Loop].Other);
    enter(Next);
  }
}

void FlowBuilder::beginSwitch(Value *Selector) {
  Construct &Switch = push();
  Switch.Breakable = Open.size() - 1;
  if (isReachable())
    Switch.Switch = B.CreateSwitch(Selector, getOrCreate(Switch.Exit));
  B.ClearInsertionPoint();
}

void FlowBuilder::beginCase(ArrayRef<uint32_t> Numbers, bool IsDefault) {
  SwitchInst *Switch = Open.back().Switch;
  if (!Switch)
    return;
  Open.back().Arm = ++NumArms;
  BasicBlock *Block =
      BasicBlock::Create(B.getContext(), "", Switch->getFunction());
  jump(Block);
  if (IsDefault)
    Switch->setDefaultDest(Block);
  for (const uint32_t Number : Numbers) {
    if (!Cases.insert({Switch, Number}).second)
      Ctx.fail("this switch already has a case {0}", int32_t(Number));
    Switch->addCase(B.getInt32(Number), Block);
  }
  enter(Block);
}

void FlowBuilder::endSwitch() {
  // With a default, and no case that breaks, nothing may follow the switch.
  if (Construct &Switch = Open.back(); Switch.Exit && Switch.Exit->use_empty())
    std::exchange(Switch.Exit, nullptr)->eraseFromParent();
  leave();
}

void FlowBuilder::beginRoutine() {
  Construct &Routine = push();
  Routine.Routine = Open.size() - 1;
}

void FlowBuilder::endRoutine() { leave(); }

void FlowBuilder::breakIf(Value *Condition) {
  jumpIf(Condition, Open[Open.back().Breakable].Exit);
}

void FlowBuilder::continueIf(Value *Condition) {
  jumpIf(Condition, Open[Open.back().Loop].Other);
}

void FlowBuilder::returnIf(Value *Condition) {
  jumpIf(Condition, Open[Open.back().Routine].Exit);
}
