//===- Lower.cpp - Lowers a program ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks a program's flow graph, builds its blocks and branches, and hands each
/// other instruction to its lowering.
///
//===----------------------------------------------------------------------===//

#include "LoopExits.h"
#include "Lowerings.h"
#include "Modes.h"
#include "shaderopt/Frontends/Maxwell.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

struct Lowering {
  void (*Run)(Machine &);
  bool NeedsBranch;
};

class ProgramLowering {
public:
  /// The program's exits go to \p Sequel, if there is one.
  ProgramLowering(Machine &M, FlowGraph Graph, BasicBlock *Sequel)
      : M(M), B(M.B), Graph(std::move(Graph)), Sequel(Sequel),
        Blocks(this->Graph.Steps.size()) {}

  void run();
  /// Once the registers are finished.
  void finish() { keepExitsInLoops(B, Graph, Joins, WarpOps); }

private:
  void survey();
  BasicBlock *getBlock(uint32_t Index);
  void lowerFrom(uint32_t Index);
  void lowerInstruction(const Step &S);
  void lowerTable(const Step &S);
  void lowerTaken(const Step &S);
  bool lowerFlow(const Step &S);

  Machine &M;
  ShaderBuilder &B;
  FlowGraph Graph;
  BasicBlock *Sequel;
  /// For each step that starts a block.
  SmallVector<BasicBlock *, 0> Blocks;
  SmallVector<uint32_t, 16> Work;
  SmallVector<WithStack<BasicBlock>, 0> Joins;
  SmallVector<WithStack<Instruction>, 0> WarpOps;
};

} // namespace

static Lowering findLowering(Opcode Op) {
  switch (Op) {
#define LOWERING(Name, Function, NeedsBranch)                                  \
  case Opcode::Name:                                                           \
    return {Function, NeedsBranch};
#include "Lowerings.def"
  default:
    return {[](Machine &M) { M.refuseInstruction(); }, false};
  }
}

static bool needsBranch(const MachineInst &I, Stage S) {
  // An index that the guard protects may lie outside the bank.
  if (I.opcode() == Opcode::LDC)
    return I[Field::Ra] != RZ;
  // The hardware takes derivatives from lanes whose guard is false too.
  if ((I.opcode() == Opcode::TEX || I.opcode() == Opcode::TEXS) &&
      S == Stage::Pixel && hasImplicitLevel(I.get<LevelMode>(Field::Level)))
    return false;
  return findLowering(I.opcode()).NeedsBranch;
}

/// Notes what the lowering of one instruction must know about the others.
void ProgramLowering::survey() {
  M.IndexesLocalMemory = M.HasQuadSections = false;
  decltype(M.Varyings.AtCentroid) Elsewhere;
  for (const Step &S : Graph.Steps) {
    const MachineInst &I = S.I;
    if (I.opcode() == Opcode::LDL || I.opcode() == Opcode::STL)
      M.IndexesLocalMemory |= I[Field::Ra] != RZ;
    M.HasQuadSections |= I.opcode() == Opcode::SAM;
    if (I.opcode() != Opcode::IPA ||
        I.get<InterpolationPoint>(Field::Where) == InterpolationPoint::Centroid)
      continue;
    if (I.has(Field::Offset))
      Elsewhere.set(I[Field::Offset] / 16);
    else
      Elsewhere.set();
  }
  M.Varyings.AtCentroid = ~Elsewhere;
}

BasicBlock *ProgramLowering::getBlock(uint32_t Index) {
  if (!Blocks[Index]) {
    Blocks[Index] = B.createBlock();
    Work.push_back(Index);
    if (Graph.Steps[Index].NumEntries > 1)
      Joins.emplace_back(Blocks[Index], Graph.Steps[Index].Stack);
  }
  return Blocks[Index];
}

void ProgramLowering::lowerInstruction(const Step &S) {
  unsigned Guard = S.I[Field::Guard];
  bool Branches = Guard != PT && needsBranch(S.I, M.IF.Stage);
  if (!Branches || !M.isBranchOn(Guard)) {
    M.closeBranch();
    M.setGuard(Guard);
    if (Branches)
      M.openBranch();
  }
  if (S.LoadsTarget)
    M.write(TableIndex, M.get(Field::Ra, M.I32));
  findLowering(S.I.opcode()).Run(M);

  bool IsWarpOp = S.I.opcode() == Opcode::SHFL ||
                  (S.I.opcode() == Opcode::VOTE && !S.I[Field::Culling]);
  if (IsWarpOp && S.Stack)
    for (Instruction &Last : reverse(*B.GetInsertBlock()))
      if (auto *Call = dyn_cast<CallInst>(&Last);
          Call && Call->isConvergent()) {
        WarpOps.emplace_back(Call, S.Stack);
        break;
      }
}

void ProgramLowering::lowerTable(const Step &S) {
  ArrayRef<BranchTable::Case> Cases = Graph.Tables[S.Taken].Cases;
  // No other index has a target, so the last case can stand for all that is
  // left.
  uint32_t Default = Cases.back().Step;
  Value *Index = M.read(TableIndex, M.I32);
  SwitchInst *Switch = B.CreateSwitch(Index, getBlock(Default), Cases.size());
  for (BranchTable::Case Case : Cases)
    if (Case.Step != Default)
      Switch->addCase(B.getInt32(Case.Index), getBlock(Case.Step));
}

/// Ends the block as the instruction does when its condition holds.
void ProgramLowering::lowerTaken(const Step &S) {
  switch (getFlowKind(S.I.opcode())) {
  case FlowKind::Table:
    return lowerTable(S);
  case FlowKind::Kill:
    B.createTerminate();
    B.CreateUnreachable();
    return;
  default:
    if (M.IF.Stage == Stage::Pixel)
      storePixelOutputs(M);
    if (Sequel)
      B.CreateBr(Sequel);
    else
      B.CreateRetVoid();
  }
}

/// Returns whether control falls through, in the builder's block.
bool ProgramLowering::lowerFlow(const Step &S) {
  FlowKind Kind = getFlowKind(S.I.opcode());
  if (Kind == FlowKind::Kill && !M.requireStage(Stage::Pixel))
    return false;
  // A killed lane must stay while its neighbours may read it.
  bool Demotes = Kind == FlowKind::Kill && (S.Needs & Neighbours);
  if (getLikelihood(S.I) == Likelihood::Always) {
    if (Demotes)
      B.createDiscard();
    else
      lowerTaken(S);
    return Demotes;
  }
  if (S.Taken == S.Next && Kind != FlowKind::Table)
    return true;

  auto Test = S.I.get<Condition>(Field::CCTest);
  bool Swaps = Test == Condition::T && (S.I[Field::Guard] & NegatedPredicate);
  Value *Holds =
      Swaps ? M.read(FirstPredicate + S.I[Field::Guard] % NegatedPredicate,
                     B.getInt1Ty())
            : M.predicate(Field::Guard);
  Holds = B.CreateAnd(Holds, testCondition(M, Test));
  bool IsJump = Kind != FlowKind::Table && S.Taken != NoStep;
  bool Joins = !Demotes && Graph.Steps[S.Next].NumEntries > 1;
  BasicBlock *Taken = IsJump ? getBlock(S.Taken) : B.createBlock();
  BasicBlock *Next = Joins ? getBlock(S.Next) : B.createBlock();
  B.CreateCondBr(Holds, Swaps ? Next : Taken, Swaps ? Taken : Next);
  if (!IsJump) {
    M.Regs.seal(Taken);
    M.beginAside(Taken);
    if (Demotes) {
      B.createDiscard();
      B.CreateBr(Next);
    } else {
      lowerTaken(S);
    }
    M.endAside();
  }
  if (!Joins) {
    M.Regs.seal(Next);
    B.SetInsertPoint(Next);
  }
  return !Joins;
}

void ProgramLowering::lowerFrom(uint32_t Index) {
  while (!M.failed()) {
    const Step &S = Graph.Steps[Index];
    M.I = S.I;
    M.Needs = S.Needs;
    FlowKind Kind = getFlowKind(S.I.opcode());
    Index = S.Next;
    if (Kind == FlowKind::Push || getLikelihood(S.I) == Likelihood::Never) {
      // The flow graph has done all that these do.
    } else if (Kind == FlowKind::None) {
      lowerInstruction(S);
    } else {
      M.closeBranch();
      M.setGuard(PT);
      if (S.Next == NoStep && S.Taken != NoStep && Kind != FlowKind::Table)
        Index = S.Taken;
      else if (!lowerFlow(S))
        return;
    }
    if (Graph.Steps[Index].NumEntries > 1) {
      M.closeBranch();
      B.CreateBr(getBlock(Index));
      return;
    }
  }
}

void ProgramLowering::run() {
  computeNeeds(Graph);
  survey();
  if (Graph.Steps.front().NumEntries > 1)
    B.CreateBr(getBlock(0));
  else
    lowerFrom(0);
  while (!Work.empty() && !M.failed()) {
    uint32_t Index = Work.pop_back_val();
    if (Graph.Steps[Index].NumEntries == 1)
      M.Regs.seal(Blocks[Index]);
    M.enterBlock(Blocks[Index]);
    lowerFrom(Index);
  }
}

/// Starts \p P where the builder is.
static Expected<ProgramLowering> lowerProgram(Machine &M, const Program &P,
                                              BasicBlock *Sequel) {
  M.P = &P;
  M.Banks.beginProgram();
  M.Varyings.PassesGenerics = Sequel;
  Expected<FlowGraph> Graph = buildFlowGraph(
      P.Code, [&](Place Where) { return M.Banks.readWord(Where); });
  if (!Graph)
    return Graph.takeError();
  if (P.Header && !Sequel)
    M.Varyings.declareOutputs();
  ProgramLowering Lowering(M, std::move(*Graph), Sequel);
  Lowering.run();
  if (M.failed())
    return M.takeError();
  return Lowering;
}

static Error lowerVertexA(Machine &M, ArrayRef<uint8_t> Bytes,
                          SmallVectorImpl<ProgramLowering> &Lowered) {
  Expected<Program> A = readProgram(Bytes, /*IsCompute=*/false);
  if (!A)
    return A.takeError();
  if (A->getStage() != Stage::Vertex || M.IF.Stage != Stage::Vertex)
    return makeError("both programs of a pair must be for the vertex stage");
  BasicBlock *Sequel = M.B.createBlock();
  Expected<ProgramLowering> Lowering = lowerProgram(M, *A, Sequel);
  if (!Lowering)
    return Lowering.takeError();
  Lowered.push_back(std::move(*Lowering));
  M.enterBlock(Sequel);
  // B's local memory may be larger.
  M.Local = nullptr;
  return Error::success();
}

/// Only an interpolation can use what PIXLD.OFFSET gives.
static Error removeSampleOffsets(Machine &M) {
  for (auto [Marker, Source] : M.SampleOffsets) {
    M.I = Source;
    if (Marker->use_empty())
      cast<Instruction>(Marker)->eraseFromParent();
    else
      M.refuseInstruction("is supported only for the IPA.OFFSET after it");
  }
  return M.takeError();
}

Error maxwell::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                     ShaderBuilder &B, Interface &IF) {
  Expected<Program> P = readProgram(Bytes, Opts.IsCompute);
  if (!P)
    return P.takeError();
  if (P->HasRelocations)
    return makeError(unsupported(
        "the cubin has relocations, which only CUDA's loader can apply"));
  if (Error E = setModes(*P, Opts.Host, IF))
    return E;
  Machine M(B, IF, Opts.Host);
  M.B.createEntryPoint(IF, "main", IF.Stage, /*FlushDenormals=*/false);
  // The code has chosen what to fuse, and may depend on each rounding.
  M.B.setPrecise(true);

  SmallVector<ProgramLowering, 2> Lowered;
  if (Opts.VertexA)
    if (Error E = lowerVertexA(M, *Opts.VertexA, Lowered))
      return withKind(ErrorKind::Usage,
                      inContext("in --vertex-a", std::move(E)));
  Expected<ProgramLowering> Main = lowerProgram(M, *P, nullptr);
  if (!Main)
    return Main.takeError();
  Lowered.push_back(std::move(*Main));
  M.Regs.finish();
  for (ProgramLowering &Lowering : Lowered)
    Lowering.finish();
  return removeSampleOffsets(M);
}
