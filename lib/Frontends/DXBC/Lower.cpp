//===- Lower.cpp - Lowers DXBC to shader IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers a DXBC program to IR: its declarations first, then its code. Each
/// call is inlined, since all routines share one set of registers.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "InstructionText.h"
#include "Modes.h"
#include "Nesting.h"
#include "RegisterFile.h"
#include "shaderopt/Frontends/D3D/Names.h"
#include "shaderopt/Frontends/D3D/Promises.h"
#include "shaderopt/Frontends/DXBC.h"
#include "shaderopt/IR/HullPhases.h"
#include "shaderopt/IR/Precision.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

/// Direct3D's limit, which also stops recursion.
static constexpr unsigned MaxCallDepth = 32;
/// How many instructions all calls together may add.
static constexpr unsigned MaxInlinedInstructions = 1 << 16;

/// Twice the components that phases can write.
static constexpr unsigned MaxPhases = 2 * MaxSignatureRegisters * NumComponents;

static bool startsPhase(const Statement &S) {
  return startsRoutine(S.opcode()) && S.opcode() != Opcode::Label;
}

/// The instructions from the start of \p Code to the next label or phase.
static ArrayRef<Statement> takeRoutine(ArrayRef<Statement> Code) {
  return Code.take_until(
      [](const Statement &S) { return startsRoutine(S.opcode()); });
}

/// Whether the slot of a constant buffer is chosen at run time in \p Op.
static bool indexesBufferSlots(const Operand &Op) {
  return (Op.Type == RegisterType::ConstantBuffer && Op.Relative[0]) ||
         any_of(Op.Relative, [](const Operand *Index) {
           return Index && indexesBufferSlots(*Index);
         });
}

namespace {

class Lowering {
public:
  Lowering(const ShaderFile &Shader, ShaderBuilder &B, Interface &IF)
      : Shader(Shader), Code(Shader.Code.instructions()),
        Ctx(B, IF, Shader.Code.version()), File(Ctx), B(B), Flow(File.Flow) {}

  Error run();

private:
  void declareGlobal(const Statement &S);
  void declareLocal(const Statement &S);
  void declareAll();
  void findLabels(ArrayRef<Statement> Part);

  void lowerFunction(ArrayRef<Statement> Body);
  void beginPhase(StringRef Name, StringRef Attribute, StringRef Value);
  void lowerPhase(ArrayRef<Statement> Phase);
  void lowerHullShader();

  void lowerRoutine(ArrayRef<Statement> Body);
  size_t lowerCaseLabels(ArrayRef<Statement> Rest);
  bool lowerStructure(const Statement &S);
  void lowerControl(const Statement &S);
  void lowerComputation(const Statement &S);
  void lowerStatement(const Statement &S);
  Value *readCondition(const Statement &S);
  void call(RegisterType Type, uint32_t Number);
  void lowerInterfaceCall(const Statement &S);
  void lowerEmit(const Statement &S, bool Emits, bool Cuts);

  /// Returns whether lowering has failed, and attributes a new failure to \p S.
  bool failedAt(const Statement &S) {
    if (Ctx.failed() && !Culprit)
      Culprit = &S;
    return Ctx.failed();
  }
  Error takeError() const;

  const ShaderFile &Shader;
  ArrayRef<Statement> Code;
  Context Ctx;
  RegisterFile File;
  ShaderBuilder &B;
  FlowBuilder &Flow;
  Function *Main = nullptr;
  const Statement *Culprit = nullptr;
  DenseMap<std::pair<RegisterType, uint32_t>, ArrayRef<Statement>> Labels;
  unsigned CallDepth = 0, NumInlined = 0;

  float MaxTessFactor = 0;
};

} // namespace

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

void Lowering::declareGlobal(const Statement &S) {
  if (S.Info->IsBinding)
    return File.Bound.declare(S);
  switch (S.opcode()) {
  case Opcode::DclImmediateConstants:
    return File.Memory.declareConstants(S);
  case Opcode::DclSharedRaw:
  case Opcode::DclSharedStructured:
    return File.Memory.declareShared(S);
  case Opcode::DclFunctionTable:
  case Opcode::DclInterface:
    return File.Classes.declare(S);
  case Opcode::DclMaxTessFactor:
    MaxTessFactor = bit_cast<float>(S.Words[0].value());
    return;
  case Opcode::DclGlobalFlags:
    File.MayRefactor |= (S.get(field::GlobalFlags) & RefactoringAllowed) != 0;
    [[fallthrough]];
  default:
    return declareMode(Ctx, S);
  }
}

/// Takes what each phase of a hull shader declares for itself.
void Lowering::declareLocal(const Statement &S) {
  const Opcode Op = S.opcode();
  if (Op == Opcode::DclIndexableTemp)
    File.Memory.declareTemp(S);
  else if (Op == Opcode::DclIndexRange || Op == Opcode::DclStream ||
           (Op >= Opcode::DclInput && Op <= Opcode::DclOutputSIV))
    File.Signature.visit(S);
}

void Lowering::declareAll() {
  const bool HasInterfaces = any_of(Code, [](const Statement &S) {
    return S.opcode() == Opcode::DclInterface;
  });
  if (HasInterfaces && !Ctx.Model.hasRanges() &&
      any_of(Code, [](const Statement &S) {
        return any_of(S.Operands, indexesBufferSlots);
      }))
    File.Bound.declareConstantBufferArray();

  NestingChecker Nesting;
  for (const Statement &S : Code) {
    if (S.Info->Group == InstructionGroup::Declaration)
      declareGlobal(S);
    else if (S.Info->Group == InstructionGroup::Control)
      Ctx.check(Nesting.visit(S.opcode()));
    else if (S.Info->Group == InstructionGroup::Memory &&
             S.Info->Operands.contains(to_underlying(OperandKind::Atomic)) &&
             S.source(0).Type == RegisterType::Shared)
      File.Memory.chooseSharedType(S.source(0), Ctx.I32);
    if (startsPhase(S))
      Ctx.requireStage(Stage::Hull);
    if (failedAt(S))
      return;
  }
  Ctx.check(Nesting.finish());
  checkModes(Ctx);
  if (!Ctx.failed())
    File.Signature.declare(Shader.Sigs, Code);
}

void Lowering::findLabels(ArrayRef<Statement> Part) {
  for (auto [N, S] : enumerate(Part))
    if (S.opcode() == Opcode::Label)
      Labels[{S.source(0).Type, S.source(0).Values[0]}] =
          takeRoutine(Part.drop_front(N + 1));
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

/// True for an instruction that has no condition.
Value *Lowering::readCondition(const Statement &S) {
  if (!S.Info->takes(SuffixSet::Test) || !Flow.isReachable())
    return B.getTrue();
  Value *NonZero = File.isNonZero(File.readScalar(S.source(0), Ctx.I32));
  return S.get(field::NonZero) ? NonZero : B.CreateNot(NonZero);
}

void Lowering::call(RegisterType Type, uint32_t Number) {
  const auto Label = Labels.find({Type, Number});
  if (Label == Labels.end())
    return Ctx.fail("there is no label {0}{1}", getInfo(Type).Spelling, Number);
  if (CallDepth == MaxCallDepth)
    return Ctx.fail(pastLimit("calls nest deeper than the limit of {0}"),
                    MaxCallDepth);
  NumInlined += Label->second.size() + 1;
  if (NumInlined > MaxInlinedInstructions)
    return Ctx.fail(
        pastLimit("calls add more than the limit of {0} instructions"),
        MaxInlinedInstructions);
  ++CallDepth;
  lowerRoutine(Label->second);
  --CallDepth;
}

/// Lowers `fcall` to a switch over the function tables. A table that the
/// interface does not list runs the first one.
void Lowering::lowerInterfaceCall(const Statement &S) {
  const SmallVector<ClassLinkage::Target, 8> Targets =
      File.Classes.getTargets(S);
  if (Targets.size() == 1)
    return call(RegisterType::FunctionBody, Targets.front().Body);
  if (Targets.empty())
    return;
  Flow.beginSwitch(
      File.Classes.loadTable(S, File.readIndex(S.Operands.front(), 1)));
  for (const ClassLinkage::Target &Target : Targets) {
    const bool IsDefault = &Target == Targets.begin();
    Flow.beginCase(ArrayRef(Target.Table).drop_front(IsDefault), IsDefault);
    call(RegisterType::FunctionBody, Target.Body);
    if (Ctx.failed())
      return;
    Flow.breakIf(B.getTrue());
  }
  Flow.endSwitch();
}

void Lowering::lowerEmit(const Statement &S, bool Emits, bool Cuts) {
  const uint32_t Stream = S.Operands.empty() ? 0 : S.source(0).Values[0];
  if (!Ctx.requireStage(Stage::Geometry) || Stream >= MaxStreams)
    return Ctx.fail("there are only {0} streams", MaxStreams);
  if (Emits) {
    File.Signature.flush(Stream);
    B.createEmitVertex(Stream);
  }
  if (Cuts)
    B.createEndPrimitive(Stream);
}

/// Lowers the instructions that open and close constructs, which must be
/// tracked even in unreachable code.
bool Lowering::lowerStructure(const Statement &S) {
  switch (S.opcode()) {
  case Opcode::If:
    Flow.beginIf(readCondition(S));
    return true;
  case Opcode::Else:
    Flow.beginElse();
    return true;
  case Opcode::EndIf:
    Flow.endIf();
    return true;
  case Opcode::Loop:
    Flow.beginLoop();
    return true;
  case Opcode::EndLoop:
    Flow.endLoop();
    return true;
  case Opcode::Switch:
    Flow.beginSwitch(Flow.isReachable() ? File.readScalar(S.source(0), Ctx.I32)
                                        : nullptr);
    return true;
  case Opcode::EndSwitch:
    Flow.endSwitch();
    return true;
  default:
    return false;
  }
}

void Lowering::lowerControl(const Statement &S) {
  switch (S.opcode()) {
  case Opcode::Break:
  case Opcode::BreakC:
    return Flow.breakIf(readCondition(S));
  case Opcode::Continue:
  case Opcode::ContinueC:
    return Flow.continueIf(readCondition(S));
  case Opcode::Ret:
  case Opcode::RetC:
    return Flow.returnIf(readCondition(S));
  case Opcode::Call:
  case Opcode::CallC:
    Flow.beginIf(readCondition(S));
    call(S.Operands.back().Type, S.Operands.back().Values[0]);
    if (!Ctx.failed())
      Flow.endIf();
    return;
  case Opcode::FCall:
    return lowerInterfaceCall(S);
  case Opcode::Discard:
    Flow.beginIf(readCondition(S));
    if (Ctx.requireStage(Stage::Pixel) && Flow.isReachable())
      B.createDiscard();
    return Flow.endIf();
  case Opcode::Emit:
  case Opcode::EmitStream:
    return lowerEmit(S, /*Emits=*/true, /*Cuts=*/false);
  case Opcode::Cut:
  case Opcode::CutStream:
    return lowerEmit(S, /*Emits=*/false, /*Cuts=*/true);
  case Opcode::EmitThenCut:
  case Opcode::EmitThenCutStream:
    return lowerEmit(S, /*Emits=*/true, /*Cuts=*/true);
  default:
    llvm_unreachable("the walk takes labels and structure itself");
  }
}

/// Lowers an instruction whose result may have minimum precision.
void Lowering::lowerComputation(const Statement &S) {
  const BlockEnd Start(*B.GetInsertBlock());
  if (S.Info->Group == InstructionGroup::Arithmetic)
    lowerArithmetic(File, S);
  else
    lowerTextureAccess(File, S);
  const auto MayBeRelaxed = [](const Operand &Result) {
    return isRelaxedFloat(container::MinPrecision(Result.Precision));
  };
  const ArrayRef<Operand> Results = S.Operands.take_front(S.Info->NumResults);
  if (any_of(Results, MayBeRelaxed) &&
      all_of(Results, [&](const Operand &Result) {
        return MayBeRelaxed(Result) || Result.Type == RegisterType::Null;
      }))
    Ctx.IF.Promises.RelaxedArithmetic |= Start.relaxAppended();
}

void Lowering::lowerStatement(const Statement &S) {
  const InstructionGroup Group = S.Info->Group;
  if (Group == InstructionGroup::Declaration)
    return declareLocal(S);
  if ((Group == InstructionGroup::Control && lowerStructure(S)) ||
      !Flow.isReachable())
    return;
  switch (Group) {
  case InstructionGroup::Arithmetic:
  case InstructionGroup::Texture:
    return lowerComputation(S);
  case InstructionGroup::Memory:
    return lowerMemoryAccess(File, S);
  case InstructionGroup::Control:
    return lowerControl(S);
  case InstructionGroup::Declaration:
  case InstructionGroup::Inert:
    return;
  }
}

/// Takes the `case` and `default` labels that start \p Rest, and counts them.
size_t Lowering::lowerCaseLabels(ArrayRef<Statement> Rest) {
  const ArrayRef<Statement> Run = Rest.take_while([](const Statement &S) {
    return S.opcode() == Opcode::Case || S.opcode() == Opcode::Default;
  });
  if (Run.empty())
    return 0;
  SmallVector<uint32_t, 4> Numbers;
  for (const Statement &S : Run) {
    if (S.opcode() == Opcode::Default)
      continue;
    if (!S.source(0).isImmediate())
      Ctx.fail("the value of a case must be an immediate, such as l(1)");
    Numbers.push_back(S.source(0).Values[0]);
  }
  Flow.beginCase(Numbers, /*IsDefault=*/Numbers.size() != Run.size());
  return Run.size();
}

void Lowering::lowerRoutine(ArrayRef<Statement> Body) {
  // The last `ret` needs no branch.
  const bool EndsInRet = !Body.empty() && Body.back().opcode() == Opcode::Ret;
  Body = Body.drop_back(EndsInRet);
  Flow.beginRoutine();
  while (!Body.empty()) {
    B.setPlace(Body.begin() - Code.begin());
    const size_t NumLabels = lowerCaseLabels(Body);
    if (!NumLabels)
      lowerStatement(Body.front());
    if (failedAt(Body.front()))
      return;
    if (std::exchange(Ctx.DependsOnLanes, false))
      Flow.keepInLoops();
    Body = Body.drop_front(std::max<size_t>(NumLabels, 1));
  }
  if (EndsInRet)
    B.setPlace(Body.end() - Code.begin());
  Flow.endRoutine();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// Fills the function that the builder is at the start of.
void Lowering::lowerFunction(ArrayRef<Statement> Body) {
  Function &F = *B.GetInsertBlock()->getParent();
  File.Signature.initializePosition();
  lowerRoutine(Body);
  if (Ctx.failed())
    return;
  if (Flow.isReachable()) {
    if (Ctx.IF.Stage != Stage::Geometry)
      File.Signature.flush(0);
    B.CreateRetVoid();
  }
  B.SetInsertPoint(&F.back());
  Ctx.Regs.finish();
  File.Bound.Resources.finish(F);
}

void Lowering::beginPhase(StringRef Name, StringRef Attribute,
                          StringRef Value) {
  Function *F =
      Function::Create(FunctionType::get(B.getVoidTy(), Ctx.I32, false),
                       GlobalValue::InternalLinkage, Name, B.getModule());
  F->setAttributes(Main->getAttributes());
  F->addFnAttr(Attribute, Value);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
  File.Instance = F->getArg(0);
}

void Lowering::lowerPhase(ArrayRef<Statement> Phase) {
  const Statement &Start = Phase.front();
  const ArrayRef<Statement> Body = takeRoutine(Phase.drop_front());
  uint32_t Instances = 1;
  for (const Statement &S : Body)
    if (S.opcode() == Opcode::DclForkInstances ||
        S.opcode() == Opcode::DclJoinInstances)
      Instances = S.Words[0];
  if (Instances > MaxPhaseInstances)
    return Ctx.fail(pastLimit("it exceeds the limit of {0} instances"),
                    MaxPhaseInstances);

  if (Start.opcode() == Opcode::HSControlPointPhase)
    beginPhase(Start.Info->Mnemonic, ControlPointPhaseAttribute, "");
  else
    beginPhase(Start.Info->Mnemonic, PatchPhaseAttribute, utostr(Instances));
  // State the range of the instance ID, so that an index made from it usually
  // needs no guard.
  Function *F = B.GetInsertBlock()->getParent();
  if (F->hasFnAttribute(ControlPointPhaseAttribute))
    Instances = Ctx.IF.Modes.OutputVertices;
  if (Instances != 0)
    F->addParamAttr(
        0, Attribute::get(B.getContext(), Attribute::Range,
                          ConstantRange(APInt(32, 0), APInt(32, Instances))));
  File.Signature.visit(Start);
  File.Memory.forgetTemps();
  // Each phase numbers its labels anew.
  findLabels(Phase);
  lowerFunction(Body);
}

void Lowering::lowerHullShader() {
  for (const Statement &S : takeRoutine(Code))
    if (S.Info->Group != InstructionGroup::Declaration &&
        S.Info->Group != InstructionGroup::Inert) {
      Ctx.fail("a hull shader's code must be in a phase");
      failedAt(S);
      return;
    }
  if (count_if(Code, startsPhase) > MaxPhases)
    return Ctx.fail(
        pastLimit("the hull shader exceeds the limit of {0} phases"),
        MaxPhases);
  B.CreateRetVoid();
  for (ArrayRef<Statement> Rest = Code.drop_until(startsPhase);
       !Rest.empty();) {
    const ArrayRef<Statement> Next = Rest.drop_front().drop_until(startsPhase);
    lowerPhase(Rest.drop_back(Next.size()));
    if (failedAt(Rest.front()))
      return;
    Rest = Next;
  }
  // Last, so that join phases read the factors as they were written.
  constexpr float DeviceLimit = 64;
  if (MaxTessFactor >= 1 && MaxTessFactor < DeviceLimit) {
    beginPhase("clamp_factors", PatchPhaseAttribute, "1");
    File.Signature.clampTessFactors(MaxTessFactor);
    B.CreateRetVoid();
  }
}

Error Lowering::takeError() const {
  if (!Culprit)
    return Ctx.getFailure();
  constexpr size_t MaxQuoted = 120;
  std::string Text;
  raw_string_ostream OS(Text);
  printInstruction(OS, *Culprit, Ctx.Model);
  const StringRef Quoted = StringRef(Text).split('\n').first;
  return atByte(
      Shader.Code.offsetOf(Culprit->Tokens.data()),
      inContext("'" + Quoted.take_front(MaxQuoted) + "'", Ctx.getFailure()));
}

Error Lowering::run() {
  Interface &IF = Ctx.IF;
  IF.Stage = getStage(Ctx.Model.Kind);
  Main = B.createEntryPoint(IF, "main", IF.Stage, /*FlushDenormals=*/true);
  constexpr uint64_t TypedLoadsOfAnyFormat = 0x800;
  IF.Promises =
      d3d::getPromises(readFeatures(Shader.Parts) & TypedLoadsOfAnyFormat);
  IF.Promises.VisibleNaNs = true;
  declareAll();
  if (Ctx.failed())
    return takeError();
  findLabels(Code);
  if (IF.Stage == Stage::Hull)
    lowerHullShader();
  else
    lowerFunction(takeRoutine(Code));
  if (Ctx.failed())
    return takeError();
  // Direct3D does not look at RDEF, so damage in it is no error.
  if (!IF.Resources.empty())
    if (auto Defs = expectedToOptional(readResourceDefinitions(Shader.Parts)))
      d3d::addNames(std::move(*Defs), IF);
  return Error::success();
}

Error dxbc::lower(ArrayRef<uint8_t> Bytes, ShaderBuilder &B, Interface &IF) {
  ShaderFile Shader;
  if (Error E = Shader.read(Bytes))
    return E;
  // Tools that strip a container sometimes take its signatures too.
  if (!Shader.Sigs[container::SignatureKind::Input].Present ||
      !Shader.Sigs[container::SignatureKind::Output].Present)
    inferSignatures(Shader.Code, Shader.Sigs);
  return Lowering(Shader, B, IF).run();
}
