//===- Lower.cpp - Lowers a program ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks a program's flow graph, builds its blocks and branches, and hands each
/// other instruction to its lowering. If a round finds new branch targets, or
/// instructions to leave out, its IR is discarded and the program is lowered
/// again.
///
//===----------------------------------------------------------------------===//

#include "BranchTables.h"
#include "Denormals.h"
#include "LoopExits.h"
#include "Lowerings.h"
#include "Modes.h"
#include "shaderopt/IR/Diagnostics.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// The most instructions that all rounds lower together.
constexpr size_t MaxTotalSteps = 4 * MaxSteps;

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

  SmallVector<IndirectBranch, 0> Branches;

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

/// The input, or the first program of its pair.
struct Part {
  Program P;
  Findings Found;
  bool IsVertexA = false;

  Error explain(Error E) const {
    if (!E || !IsVertexA)
      return E;
    return withKind(ErrorKind::Usage, inContext("in --vertex-a", std::move(E)));
  }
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
  // When the predicate is false, the index may lie outside the bank.
  if (I.opcode() == Opcode::LDC)
    return I[Field::Ra] != RZ;
  // The hardware takes derivatives from lanes whose guard is false too.
  if ((I.opcode() == Opcode::TEX || I.opcode() == Opcode::TEXS) &&
      S == Stage::Pixel && hasImplicitLevel(I.get<LevelMode>(Field::Level)))
    return false;
  return findLowering(I.opcode()).NeedsBranch;
}

/// Collects the facts about the whole program that the lowering of single
/// instructions needs.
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
  if (S.IsSkipped)
    return lowerSkipped(M);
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
  // No other word has a target, so the last case can be the default.
  BasicBlock *Default;
  if (Cases.empty())
    new UnreachableInst(B.getContext(), Default = B.createBlock());
  else
    Default = getBlock(Cases.back().Step);
  SwitchInst *Switch = B.CreateSwitch(M.get(Field::Ra, M.I32), Default);
  for (BranchTable::Case Case : Cases)
    if (Case.Step != Cases.back().Step)
      Switch->addCase(B.getInt32(Case.Word), getBlock(Case.Step));
  Branches.push_back({Switch, S.I});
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
    if (Sequel) {
      B.CreateBr(Sequel);
      return;
    }
    if (M.IF.Stage == Stage::Vertex || M.IF.Stage == Stage::Domain)
      finishVertex(M);
    B.CreateRetVoid();
  }
}

/// Returns whether control falls through, in the builder's block.
bool ProgramLowering::lowerFlow(const Step &S) {
  FlowKind Kind = getFlowKind(S.I.opcode());
  if (Kind == FlowKind::Kill)
    M.requireStage(Stage::Pixel);
  // A killed lane becomes a helper if its neighbours may still read it.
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
    // The first program of a pair is not in the input's listing.
    B.setPlace(M.Varyings.Passes == Varyings::Passing::Generics
                   ? SIZE_MAX
                   : getInstructionNumber(S.I.Address));
    FlowKind Kind = S.getKind();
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

/// Starts \p Each where the builder is, and leaves the builder after it if
/// something follows.
static ProgramLowering lowerPart(Machine &M, Part &Each, FlowGraph Graph) {
  const std::optional<ProgramHeader> &Header = Each.P.Header;
  M.P = &Each.P;
  M.Found = &Each.Found;
  M.Banks.beginProgram();
  M.Varyings.Passes = Each.IsVertexA          ? Varyings::Passing::Generics
                      : isPassthrough(Each.P) ? Varyings::Passing::All
                                              : Varyings::Passing::None;
  if (Header && !Each.IsVertexA)
    M.Varyings.declareOutputs();
  BasicBlock *Sequel =
      Each.IsVertexA || isPassthrough(Each.P) ? M.B.createBlock() : nullptr;
  ProgramLowering Lowering(M, std::move(Graph), Sequel);
  Lowering.run();
  if (!Sequel || M.failed())
    return Lowering;
  M.enterBlock(Sequel);
  // B's local memory may be larger.
  M.Local = nullptr;
  if (!Each.IsVertexA) {
    M.Regs.seal(Sequel);
    emitPassedPrimitive(M);
    M.B.CreateRetVoid();
  }
  return Lowering;
}

/// Refuses the instructions whose missing results are in use.
static Error removeMissingResults(Machine &M) {
  for (const Machine::Missing &Each : M.MissingResults) {
    M.I = Each.I;
    M.Found = Each.Found;
    if (Each.Marker->use_empty())
      Each.Marker->eraseFromParent();
    else
      M.refuseInstruction(Each.Reason);
  }
  return M.takeError();
}

/// Lowers \p Parts with the findings so far, and adds their instructions to \p
/// NumSteps. Returns false if another round is needed.
static Expected<bool> lowerRound(Machine &M, MutableArrayRef<Part> Parts,
                                 size_t &NumSteps) {
  SmallVector<FlowGraph, 2> Graphs;
  DenormalUse Use;
  for (Part &Each : Parts) {
    if (Error E = buildFlowGraph(Each.P.Code, Each.Found, M.Host.Lenient)
                      .moveInto(Graphs.emplace_back()))
      return Each.explain(std::move(E));
    Use.add(Graphs.back());
    NumSteps += Graphs.back().Steps.size();
  }
  M.IF.Modes.Denormals = Use.getMode();
  M.IF.CodeSize =
      (Parts.back().P.Header ? sizeof(ProgramHeader) : 0) + Graphs.back().End;
  M.FlushesByHand = Use.Keeps && Use.Flushes;
  Function *F = M.B.createEntryPoint(M.IF, "main", M.IF.Stage,
                                     Use.getMode() == Denormals::Flush);
  // The code has chosen what to fuse, and may depend on each rounding.
  M.B.setPrecise(true);

  SmallVector<ProgramLowering, 2> Lowered;
  SmallVector<ConstantBanks, 2> Banks;
  for (auto [Each, Graph] : zip(Parts, Graphs)) {
    Lowered.push_back(lowerPart(M, Each, std::move(Graph)));
    if (M.failed())
      return Each.explain(M.takeError());
    if (!Lowered.back().Branches.empty())
      Banks.push_back(M.Banks);
  }
  if (M.HasSkipped)
    return false;
  M.Regs.finish();
  if (M.B.getContext().getDiagHandlerPtr()->HasErrors)
    return true;
  bool Grows = false;
  ConstantBanks *Own = Banks.begin();
  for (auto [Each, Lowering] : zip(Parts, Lowered)) {
    if (Lowering.Branches.empty())
      continue;
    M.P = &Each.P;
    Expected<bool> IsNew =
        findTargets(M, *Own++, Lowering.Branches, Each.Found);
    if (!IsNew)
      return Each.explain(IsNew.takeError());
    Grows |= *IsNew;
  }
  if (Grows)
    return false;
  M.P = &Parts.back().P;
  if (Error E = removeMissingResults(M))
    return E;
  if (M.HasSkipped)
    return false;
  for (ProgramLowering &Lowering : Lowered)
    Lowering.finish();
  lowerTickets(M, *F);
  if (Error E = M.Varyings.finish())
    return E;
  return true;
}

static Error readParts(ArrayRef<uint8_t> Bytes, const Options &Opts,
                       SmallVectorImpl<Part> &Parts) {
  Expected<Program> P = readProgram(Bytes, Opts.IsCompute);
  if (!P)
    return P.takeError();
  if (P->HasRelocations)
    return makeError(unsupported(
        "the cubin has relocations, which only CUDA's loader can apply"));
  if (Opts.VertexA) {
    Part &A = Parts.emplace_back();
    A.IsVertexA = true;
    if (Error E = readProgram(*Opts.VertexA, /*IsCompute=*/false).moveInto(A.P))
      return A.explain(std::move(E));
    if (A.P.getStage() != Stage::Vertex || P->getStage() != Stage::Vertex)
      return A.explain(
          makeError("both programs of a pair must be for the vertex stage"));
  }
  Parts.push_back({*P});
  return Error::success();
}

Error maxwell::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                     ShaderBuilder &B, Interface &IF, AdjacentStages Around) {
  SmallVector<Part, 2> Parts;
  if (Error E = readParts(Bytes, Opts, Parts))
    return E;
  Program &P = Parts.back().P;
  if (Error E = setModes(P, Opts.Host, IF))
    return E;
  IF.Promises.WideDenormals = IF.Promises.OpenDepthRange = true;
  if (isPassthrough(P)) {
    mapPassedAttributes(*P.Header, Opts.Host, Around);
    IF.Promises.OpenInputs = !Around.Prev;
  }

  const Interface Initial = IF;
  for (size_t NumSteps = 0; NumSteps <= MaxTotalSteps; IF = Initial) {
    Machine M(B, IF, Opts.Host, Around);
    Expected<bool> Stands = lowerRound(M, Parts, NumSteps);
    if (!Stands)
      return Stands.takeError();
    if (*Stands) {
      for (const Part &Each : Parts)
        for (const auto &[Address, Reason] : Each.Found.Skipped)
          reportWarning(B.getContext(), Reason + SkipNotice);
      for (const auto &[Address, Text] : M.Warnings)
        reportWarning(B.getContext(),
                      toString(errorAtCode(Address, "{0}", Text)));
      return Error::success();
    }
    B.ClearInsertionPoint();
    B.getModule().getFunction(IF.EntryPoints.front().Name)->eraseFromParent();
    for (GlobalVariable &Global : make_early_inc_range(B.getModule().globals()))
      Global.eraseFromParent();
  }
  return makeError(
      pastLimit("finding the targets of its branches takes the program "
                "through more than {0} instructions"),
      MaxTotalSteps);
}
