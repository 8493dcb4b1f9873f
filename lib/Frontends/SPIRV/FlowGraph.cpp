//===- FlowGraph.cpp - The blocks of a function ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits a function into blocks, sorts them, and finds the loop constructs
/// that they are in.
///
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"
#include "Lowering.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

static bool isTerminator(Op Opcode) {
  switch (Opcode) {
  case Op::OpBranch:
  case Op::OpBranchConditional:
  case Op::OpSwitch:
  case Op::OpReturn:
  case Op::OpReturnValue:
  case Op::OpUnreachable:
  case Op::OpKill:
  case Op::OpTerminateInvocation:
  case Op::OpIgnoreIntersectionKHR:
  case Op::OpTerminateRayKHR:
  case Op::OpEmitMeshTasksEXT:
    return true;
  default:
    // OpAbortKHR, which older headers lack.
    return Opcode == Op(5121);
  }
}

FlowGraph::FlowGraph(Context &C, const ParsedInstruction &Function) : C(C) {
  split(Function);
  for (FlowBlock &Block : Blocks)
    if (!C.failed())
      connect(Block);
  if (C.failed())
    return;
  sort();
  if (Blocks[0].NumEdgesIn) {
    C.enter(*Blocks[0].Label);
    C.fail("a branch targets the function's entry block");
  }
  findLoops();
}

unsigned FlowGraph::findBlock(uint32_t Id) const {
  const ParsedInstruction &Label = C.instruction(Id);
  const unsigned Index = C.definition(Label).BlockIndex;
  return Index < Blocks.size() && Blocks[Index].Label == &Label ? Index
                                                                : Unassigned;
}

void FlowGraph::split(const ParsedInstruction &Function) {
  if (Function.opcode() != Op::OpFunction)
    return C.fail("the operand is not a function");
  bool IsInBlock = false;
  for (const ParsedInstruction &I :
       C.Input.instructions().drop_front(C.Input.indexOf(Function) + 1)) {
    const Op Opcode = I.opcode();
    if (IsInBlock && Opcode != Op::OpLabel && Opcode != Op::OpFunctionEnd) {
      IsInBlock = !isTerminator(Opcode);
      Blocks.back().Terminator = &I;
      continue;
    }
    C.enter(I);
    if (IsInBlock)
      return C.fail("the block before it has no terminator");
    if (Opcode == Op::OpLabel) {
      C.definition(I).BlockIndex = Blocks.size();
      Blocks.push_back({&I});
      IsInBlock = true;
    } else if (Opcode == Op::OpFunctionParameter && Blocks.empty()) {
      Parameters.push_back(&I);
    } else if (Opcode == Op::OpFunctionEnd) {
      if (Blocks.empty())
        C.fail("the function has no body");
      return;
    } else if (!isDebugInstruction(C)) {
      return C.fail("the instruction is outside any block");
    }
  }
  C.enter(Function);
  C.fail("the function has no OpFunctionEnd");
}

void FlowGraph::connect(FlowBlock &Block) {
  const ParsedInstruction &End = *Block.Terminator;
  C.enter(End);
  const auto Find = [&](uint32_t Id) {
    const unsigned Index = findBlock(Id);
    if (Index == Unassigned)
      C.fail("%{0} is not a block of this function", Id);
    return Index;
  };
  if (End.opcode() == Op::OpBranch) {
    Block.Successors = {Find(C.word(0))};
  } else if (End.opcode() == Op::OpBranchConditional) {
    Block.Successors = {Find(C.word(1)), Find(C.word(2))};
  } else if (End.opcode() == Op::OpSwitch) {
    SmallVector<ParsedOperand, 16> Operands;
    C.Input.decodeOperands(End, Operands);
    for (const ParsedOperand &Operand : drop_begin(Operands))
      if (!Operand.NumberType)
        Block.Successors.push_back(Find(Operand.Words[0]));
  }
  if (const ParsedInstruction &Before = *std::prev(&End);
      Before.opcode() == Op::OpLoopMerge)
    Block.Merge = Find(Before.operands()[0]);
}

void FlowGraph::sort() {
  // Each block, with the number of its successors that are still to visit. The
  // last goes first, so that the order is the source's where it can be.
  SmallVector<std::pair<unsigned, unsigned>, 16> Stack;
  const auto Visit = [&](unsigned Index) {
    Blocks[Index].Position = 0;
    Stack.emplace_back(Index, Blocks[Index].Successors.size());
  };
  Visit(0);
  while (!Stack.empty()) {
    auto &[Index, Left] = Stack.back();
    if (Left == 0) {
      Order.push_back(Stack.pop_back_val().first);
      continue;
    }
    const unsigned Next = Blocks[Index].Successors[--Left];
    ++Blocks[Next].NumEdgesIn;
    if (Blocks[Next].Position == Unassigned)
      Visit(Next);
  }
  std::reverse(Order.begin(), Order.end());
  for (auto [Position, Index] : enumerate(Order))
    Blocks[Index].Position = Position;
  for (const unsigned Index : Order)
    for (const unsigned Next : Blocks[Index].Successors)
      Blocks[Next].HasBackEdge |=
          Blocks[Next].Position <= Blocks[Index].Position;
}

void FlowGraph::findLoops() {
  BitVector IsPlaced(Blocks.size());
  const auto Put = [&](unsigned Index, unsigned Loop) {
    if (!IsPlaced[Index])
      Blocks[Index].Loop = Loop;
    IsPlaced.set(Index);
  };
  for (const unsigned Index : Order) {
    const FlowBlock &Block = Blocks[Index];
    IsPlaced.set(Index);
    if (Block.isLoopHeader())
      Put(Block.Merge, Block.Loop);
    for (const unsigned Next : Block.Successors)
      Put(Next, Block.isLoopHeader() ? Index : Block.Loop);
  }
}
