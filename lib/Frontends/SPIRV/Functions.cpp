//===- Functions.cpp - Control flow and calls -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the blocks of an entry point in reverse post-order. Each call is
/// inlined on the way, since targets take no calls, and so that every pointer
/// and descriptor is known where it is used.
///
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"
#include "Lowering.h"
#include "Snippets.h"
#include "Variable.h"
#include "shaderopt/IR/Hints.h"
#include "shaderopt/IR/Precision.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

namespace {

struct Edge {
  /// Unassigned for an edge that only keeps a block inside its loop.
  unsigned From;
  BasicBlock *Source;
};

/// A block as it is lowered for one call.
struct BlockState {
  BasicBlock *Start = nullptr;
  /// Whether it is appended to the block of its only predecessor, or of the
  /// caller.
  bool IsAppended = false;
  SmallVector<Edge, 2> Edges;
  /// The current phi's incoming id from this block.
  uint32_t Incoming = 0;
  const ParsedInstruction *IncomingOf = nullptr;
};

struct OpenPhi {
  const ParsedInstruction *Phi;
  unsigned Block;
};

struct Return {
  BasicBlock *Source;
  ArrayRef<Value *> Leaves;
};

/// A function that is being lowered.
struct Frame {
  const ParsedInstruction *Function;
  const FlowGraph *Graph;
  /// Null for the entry point.
  const ParsedInstruction *Call;
  std::vector<BlockState> Blocks;

  unsigned NextPosition = 0;
  unsigned Block = 0;
  /// Null between blocks.
  const ParsedInstruction *Next = nullptr;
  SmallVector<OpenPhi, 0> Phis = {};
  SmallVector<Return, 1> Returns = {};
  /// Whether the caller's block had a wave operation, or this function has.
  bool HasWaveOp = false;
  DebugLoc CallLine = {};
};

class FunctionLowering {
public:
  explicit FunctionLowering(Context &C) : C(C), B(C.B) {}

  void run(uint32_t Function);

private:
  Frame &top() { return Stack.back(); }
  const FlowBlock &flow(unsigned Index) { return top().Graph->Blocks[Index]; }

  void append(unsigned Index) {
    top().Blocks[Index].Start = B.GetInsertBlock();
    top().Blocks[Index].IsAppended = true;
  }

  void enterFunction(uint32_t Function, const ParsedInstruction *Call);
  void leaveFunction();
  void joinReturns(const Frame &Callee);
  void enterBlock(unsigned Index);
  void lowerBlock();
  void lowerInstruction();
  void lowerPhi();
  void completePhi(const OpenPhi &Open);
  void noteIncoming();
  uint32_t getIncoming(const Edge &E);
  void lowerTerminator();
  void lowerSwitch(ArrayRef<unsigned> Successors);
  void lowerReturn();
  void lowerUnreachable();
  void branch(unsigned Target);
  BasicBlock *addEdge(unsigned Target);
  void keepInLoops();
  void addHints();

  Context &C;
  ShaderBuilder &B;
  SmallVector<Frame, 4> Stack;
  SmallPtrSet<const ParsedInstruction *, 8> Active;
  SmallDenseMap<uint32_t, std::unique_ptr<FlowGraph>> Graphs;
};

} // namespace

void FunctionLowering::enterFunction(uint32_t Function,
                                     const ParsedInstruction *Call) {
  const ParsedInstruction &Site = C.current();
  const ParsedInstruction &Callee = C.instruction(Function);
  std::unique_ptr<FlowGraph> &Graph = Graphs[Callee.Result];
  if (!Graph)
    Graph = std::make_unique<FlowGraph>(C, Callee);
  if (!C.spend(Graph->Blocks.size()))
    return;
  C.enter(Site);
  if (!Active.insert(&Callee).second)
    return C.fail("the call is recursive, which SPIR-V does not allow");
  const ArrayRef<uint32_t> Ids =
      Call ? C.words().drop_front() : ArrayRef<uint32_t>();
  if (Ids.size() != Graph->Parameters.size())
    return C.fail("the function takes {0} arguments", Graph->Parameters.size());
  for (auto [Id, Parameter] : zip(Ids, Graph->Parameters)) {
    C.enter(Site);
    const Object Argument = C.peek(Id);
    C.enter(*Parameter);
    C.definition(*Parameter).Argument = Id;
    C.defineCopy(Argument);
  }
  Stack.push_back({&Callee, Graph.get(), Call,
                   std::vector<BlockState>(Graph->Blocks.size())});
  append(0);
  top().CallLine = B.getCurrentDebugLocation();
  // A line may stand before the function, or among its parameters.
  for (const ParsedInstruction *I = &Callee - 1; I != Graph->Blocks[0].Label;
       ++I) {
    C.enter(*I);
    if (I->opcode() == Op::OpLine)
      lowerDebugInstruction(C);
  }
  top().HasWaveOp = std::exchange(C.SawWaveOp, false);
}

void FunctionLowering::joinReturns(const Frame &Callee) {
  const Return &First = Callee.Returns.front();
  SmallVector<Value *> Leaves(First.Leaves);
  if (Callee.Returns.size() == 1) {
    B.SetInsertPoint(First.Source);
  } else {
    BasicBlock *Join = B.createBlock();
    for (const Return &R : Callee.Returns)
      BranchInst::Create(Join, R.Source);
    B.SetInsertPoint(Join);
    for (auto [Index, Leaf] : enumerate(Leaves)) {
      PHINode *Phi = B.CreatePHI(Leaf->getType(), Callee.Returns.size());
      for (const Return &R : Callee.Returns)
        Phi->addIncoming(R.Leaves[Index], R.Source);
      Leaf = Phi;
    }
  }
  C.enter(*Callee.Call);
  if (C.resultType().Kind != TypeKind::Void)
    C.defineLeaves(Leaves);
}

void FunctionLowering::leaveFunction() {
  for (const OpenPhi &Open : top().Phis)
    if (!C.failed())
      completePhi(Open);
  const Frame Callee = Stack.pop_back_val();
  Active.erase(Callee.Function);
  if (!Callee.Call || C.failed())
    return;
  C.SawWaveOp = Callee.HasWaveOp;
  B.SetCurrentDebugLocation(Callee.CallLine);
  if (Callee.Returns.empty())
    top().Next = nullptr;
  else
    joinReturns(Callee);
}

void FunctionLowering::enterBlock(unsigned Index) {
  BasicBlock *Start = top().Blocks[Index].Start;
  // Branches on constants may have left it without an edge.
  if (!Start)
    return;
  B.SetInsertPoint(Start);
  if (!top().Blocks[Index].IsAppended) {
    Start->moveAfter(&Start->getParent()->back());
    if (!flow(Index).HasBackEdge)
      C.Regs.seal(Start);
  }
  if (Index != 0)
    B.SetCurrentDebugLocation({});
  top().Block = Index;
  top().Next = flow(Index).Label + 1;
}

/// Records in each predecessor the current phi's incoming value from it.
void FunctionLowering::noteIncoming() {
  C.spend(C.words().size());
  for (unsigned N = 0; N != C.words().size(); N += 2) {
    const unsigned From = top().Graph->findBlock(C.word(N + 1));
    if (From == Unassigned)
      return C.fail("%{0} is not a block of this function", C.word(N + 1));
    top().Blocks[From].Incoming = C.word(N);
    top().Blocks[From].IncomingOf = &C.current();
  }
}

uint32_t FunctionLowering::getIncoming(const Edge &E) {
  const BlockState &From = top().Blocks[E.From];
  if (From.IncomingOf != &C.current())
    C.fail("the phi has no incoming value for the predecessor %{0}",
           flow(E.From).Label->Result);
  return From.Incoming;
}

void FunctionLowering::lowerPhi() {
  const BlockState &State = top().Blocks[top().Block];
  if (State.Edges.size() == 1 && !flow(top().Block).HasBackEdge) {
    noteIncoming();
    const uint32_t Id = C.definition(C.current()).Argument =
        getIncoming(State.Edges[0]);
    return C.defineCopy(C.peek(Id));
  }
  BasicBlock *Block = B.GetInsertBlock();
  if (State.Edges.empty() || Block != State.Start ||
      (!Block->empty() && !isa<PHINode>(Block->back())))
    return C.fail(
        "a phi must be at the start of a block that has predecessors");
  if (!C.resultType().isData() && !C.mayRide())
    return C.fail(unsupported(
        "a choice between pointers or descriptors is not supported"));
  SmallVector<Value *> Leaves;
  for (const Value *Model : C.zero(C.resultType()))
    Leaves.push_back(B.CreatePHI(Model->getType(), State.Edges.size()));
  C.defineLeaves(Leaves);
  top().Phis.push_back({&C.current(), top().Block});
}

void FunctionLowering::completePhi(const OpenPhi &Open) {
  C.enter(*Open.Phi);
  noteIncoming();
  const Object Result = C.definition(*Open.Phi).Value;
  const ArrayRef<Value *> Phis =
      Result.Whole ? ArrayRef(Result.Whole)
                   : ArrayRef(Result.Leaves, Result.Type->NumLeaves);
  ArrayRef<Value *> Leaves;
  const BasicBlock *Previous = nullptr;
  for (const Edge &E : top().Blocks[Open.Block].Edges) {
    B.SetInsertPoint(E.Source->getTerminator());
    // The edges of one terminator are adjacent, and must carry one value.
    if (std::exchange(Previous, E.Source) != E.Source)
      Leaves =
          E.From == Unassigned ? Phis : C.leaves(getIncoming(E), *Result.Type);
    if (!C.spend(Phis.size()))
      return;
    for (auto [Phi, V] : zip(Phis, Leaves))
      cast<PHINode>(Phi)->addIncoming(V, E.Source);
  }
}

BasicBlock *FunctionLowering::addEdge(unsigned Target) {
  BlockState &State = top().Blocks[Target];
  if (!State.Start && flow(Target).Position < top().NextPosition)
    C.fail("a loop is entered other than through its header");
  if (!State.Start)
    State.Start = B.createBlock();
  State.Edges.push_back({top().Block, B.GetInsertBlock()});
  return State.Start;
}

void FunctionLowering::branch(unsigned Target) {
  const bool IsOnlyEdge = flow(Target).NumEdgesIn == 1;
  if (IsOnlyEdge)
    append(Target);
  BasicBlock *Start = addEdge(Target);
  if (!IsOnlyEdge)
    B.CreateBr(Start);
}

/// Keeps the current block inside its loops. To LLVM, a block on the way out of
/// a loop is outside it, so lanes that leave in different iterations would
/// reconverge before its wave operations. An edge back to the header, which is
/// never taken, prevents that. Any block may end up on the way out, once a
/// later branch has been folded.
void FunctionLowering::keepInLoops() {
  for (const FlowBlock *Inner = &flow(top().Block);
       Inner->Loop != Unassigned && C.spend(); Inner = &flow(Inner->Loop)) {
    BlockState &Header = top().Blocks[Inner->Loop];
    if (!Header.Start)
      continue;
    BasicBlock *Rest = B.createBlock();
    Header.Edges.push_back({Unassigned, B.GetInsertBlock()});
    B.CreateCondBr(B.createTrue(), Rest, Header.Start);
    B.SetInsertPoint(Rest);
    C.Regs.seal(Rest);
  }
}

void FunctionLowering::lowerSwitch(ArrayRef<unsigned> Successors) {
  Value *Selector = C.value(0, TypeClass::Int);
  auto *T = dyn_cast<IntegerType>(Selector->getType());
  if (!T || C.failed())
    return C.fail("the selector must be a scalar");
  if (Successors.size() == 1)
    return branch(Successors[0]);
  SwitchInst *Switch =
      B.CreateSwitch(Selector, addEdge(Successors[0]), Successors.size() - 1);
  SmallPtrSet<ConstantInt *, 16> Seen;
  const unsigned LiteralWords = divideCeil(T->getBitWidth(), 32);
  ArrayRef<uint32_t> Cases = C.words().drop_front(2);
  for (const unsigned Target : Successors.drop_front()) {
    ConstantInt *Case = B.getInt(
        APInt(T->getBitWidth(), decodeNumber(Cases.take_front(LiteralWords)),
              /*isSigned=*/false, /*implicitTrunc=*/true));
    if (!Seen.insert(Case).second || !C.spend())
      return C.fail("two cases have the value {0}", Case->getZExtValue());
    Switch->addCase(Case, addEdge(Target));
    Cases = Cases.drop_front(LiteralWords + 1);
  }
}

void FunctionLowering::lowerReturn() {
  const TypeInfo &T = C.type(top().Function->ResultType);
  if (C.words().empty() != (T.Kind == TypeKind::Void))
    return C.fail("a function with a result needs OpReturnValue, and a void "
                  "function OpReturn");
  if (!top().Call) {
    B.CreateRetVoid();
    return;
  }
  const ArrayRef<Value *> Leaves =
      C.words().empty() ? ArrayRef<Value *>() : C.leaves(C.word(0), T);
  C.spend(Leaves.size());
  top().Returns.push_back({B.GetInsertBlock(), Leaves});
}

/// LLVM would delete the code that leads to `unreachable`, and shaders do reach
/// it, so the function returns instead.
void FunctionLowering::lowerUnreachable() {
  const TypeInfo &T = C.type(top().Function->ResultType);
  if (top().Call && T.Kind == TypeKind::Void)
    top().Returns.push_back({B.GetInsertBlock(), {}});
  else if (top().Call && (T.isData() || C.mayRide()))
    top().Returns.push_back({B.GetInsertBlock(), C.zero(T)});
  else
    B.CreateRetVoid();
}

void FunctionLowering::lowerTerminator() {
  if (std::exchange(C.SawWaveOp, false)) {
    top().HasWaveOp = true;
    keepInLoops();
  }
  const ArrayRef<unsigned> Successors = flow(top().Block).Successors;
  switch (C.opcode()) {
  case Op::OpBranch:
    return branch(Successors[0]);
  case Op::OpBranchConditional: {
    Value *Condition = C.value(0, B.getInt1Ty());
    if (const auto *Known = dyn_cast<ConstantInt>(Condition))
      return branch(Successors[Known->isZero()]);
    BasicBlock *Then = addEdge(Successors[0]);
    B.CreateCondBr(Condition, Then, addEdge(Successors[1]));
    return;
  }
  case Op::OpSwitch:
    return lowerSwitch(Successors);
  case Op::OpReturn:
  case Op::OpReturnValue:
    return lowerReturn();
  case Op::OpUnreachable:
    return lowerUnreachable();
  default:
    if (shouldRide(C) || !lowerStageOp(C))
      ride(C, OpCode::SnippetTerminate);
    B.CreateUnreachable();
  }
}

/// Lowers the instructions whose arithmetic may have relaxed precision.
static bool lowerComputation(Context &C) {
  const BlockEnd Start(*C.B.GetInsertBlock());
  if (!lowerArithmetic(C) && !lowerComposite(C) && !lowerExtended(C) &&
      !lowerStageOp(C))
    return false;
  if (C.definition(C.current()).IsRelaxed)
    Start.relaxAppended();
  return true;
}

static LoopHint readLoopHint(const ParsedInstruction &Merge) {
  using Mask = spv::LoopControlMask;
  const uint32_t Bits = Merge.operands()[2];
  LoopHint Hint;
  Hint.Kind = hasBits(Bits, Mask::DontUnroll) ? LoopHint::DontUnroll
              : hasBits(Bits, Mask::Unroll)   ? LoopHint::Unroll
                                              : LoopHint::None;
  // Each bit from DependencyLength on has a parameter.
  const uint32_t Before = Bits & (to_underlying(Mask::PartialCount) -
                                  to_underlying(Mask::DependencyLength));
  if (hasBits(Bits, Mask::PartialCount))
    Hint.Count = Merge.operands()[3 + llvm::popcount(Before)];
  return Hint;
}

/// Gives the terminator that was just built the hints of its construct.
void FunctionLowering::addHints() {
  Instruction *Built = B.GetInsertBlock()->getTerminator();
  const FlowBlock &Block = flow(top().Block);
  if (!Built)
    return;
  if (const ParsedInstruction &Merge = Block.Terminator[-1];
      Merge.opcode() == Op::OpSelectionMerge && Built->getNumSuccessors() > 1) {
    using Mask = spv::SelectionControlMask;
    const uint32_t Bits = Merge.operands()[1];
    setBranchHint(*Built, hasBits(Bits, Mask::DontFlatten)
                              ? BranchHint::DontFlatten
                          : hasBits(Bits, Mask::Flatten) ? BranchHint::Flatten
                                                         : BranchHint::None);
  }
  for (const unsigned Next : Block.Successors)
    if (const FlowBlock &Header = flow(Next);
        Header.isLoopHeader() && Header.Position <= Block.Position &&
        is_contained(successors(Built), top().Blocks[Next].Start))
      Built->setMetadata(
          LLVMContext::MD_loop,
          createLoopID(B.getContext(), readLoopHint(Header.Terminator[-1])));
}

void FunctionLowering::lowerInstruction() {
  const Op Opcode = C.opcode();
  if (Opcode == Op::OpPhi)
    return lowerPhi();
  if (isDebugInstruction(C))
    return lowerDebugInstruction(C);
  if (isVariable(C.current()) && !isGlobalVariable(C.current()))
    return declareVariable(C, C.current());
  if (isDeadStore(C))
    return;
  if (shouldRide(C))
    return ride(C);
  if (lowerMemory(C) || lowerComputation(C))
    return;
  // These build nothing. The terminator reads the merge instructions' hints.
  if (Opcode == Op::OpAssumeTrueKHR || Opcode == Op::OpSelectionMerge ||
      Opcode == Op::OpLoopMerge)
    return;
  if (lowerImage(C) || lowerSynchronization(C) || lowerWave(C))
    return;

  // Only an extension can have added what the families above do not know.
  const InstructionClass Class = C.current().Info->Class;
  const bool MayBeExtension = Opcode == Op::OpExtInst ||
                              Opcode > Op::OpImageSparseRead ||
                              Class == InstructionClass::Group;
  const bool IsDeclaration = isAnnotation(C.current()) ||
                             Class == InstructionClass::Type ||
                             Class == InstructionClass::Constant;
  if (C.mayRide() && MayBeExtension && !IsDeclaration)
    return ride(C);
  C.fail(unsupported("this instruction is not supported, or is not allowed in "
                     "a function's body"));
}

/// Goes on to the end of the block, or to a call.
void FunctionLowering::lowerBlock() {
  const ParsedInstruction *Terminator = flow(top().Block).Terminator;
  while (C.spend()) {
    const ParsedInstruction &I = *top().Next++;
    C.enter(I);
    if (C.UsesListing)
      B.setPlace(C.Input.indexOf(I));
    C.IF.Promises.RelaxedArithmetic |= C.definition(I).IsRelaxed;
    if (I.opcode() == Op::OpFunctionCall)
      return enterFunction(C.word(0), &I);
    if (&I == Terminator) {
      top().Next = nullptr;
      lowerTerminator();
      return addHints();
    }
    lowerInstruction();
  }
}

void FunctionLowering::run(uint32_t Function) {
  enterFunction(Function, nullptr);
  while (!Stack.empty() && !C.failed()) {
    if (top().Next)
      lowerBlock();
    else if (top().NextPosition != top().Graph->Order.size())
      enterBlock(top().Graph->Order[top().NextPosition++]);
    else
      leaveFunction();
  }
}

void spirv::lowerFunction(Context &C, uint32_t Function) {
  FunctionLowering(C).run(Function);
}
