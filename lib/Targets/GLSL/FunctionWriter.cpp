//===- FunctionWriter.cpp - Writes control flow ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks the structured tree, and gives each value its variable or its
/// expression.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "Text.h"
#include "shaderopt/IR/Hints.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

FunctionWriter::FunctionWriter(Context &C, const Function &F,
                               const StructuredCFG &CFG)
    : C(C), B(C.B), Body(C.Body), CFG(CFG), Values(F), Buffers(C, Values),
      Resources(C), Inputs(C, /*IsOutput=*/false),
      Outputs(C, /*IsOutput=*/true),
      SpecConstantNames(C.IF.SpecConstants.size()) {
  findArrayLengths(Values, Buffers);
  chooseForms(Values, CFG, C.IF);
  chooseSigns(Values, C.IF, Buffers);
  coalescePhis(Values);
  chooseRelaxedVariables();
}

ExprType FunctionWriter::getType(const ValueInfo &Info) const {
  return getExprType(withoutStatus(Info.V->getType()), Info.Signed);
}

const Expr *FunctionWriter::refuse(const Value *V, const Twine &Cause) {
  C.refuse(Cause);
  Type *T = V->getType();
  if (T->isVoidTy())
    return nullptr;
  return B.literal(isValueType(T) || isMatrixType(T) ? getExprType(T, false)
                                                     : ExprType(),
                   0);
}

Variable *FunctionWriter::getVariable(const ValueInfo &Info) {
  ValueInfo &Leader = Values[Info.Leader];
  if (!Leader.Var) {
    Leader.Var = B.variable(getType(Leader));
    Leader.Var->Relaxed = Leader.Relaxed;
  }
  Leader.Var->Precise |= Info.Precise && C.Env.has(Feature::Precise);
  return Leader.Var;
}

const Expr *FunctionWriter::getConstant(const Constant *K) {
  Type *T = K->getType();
  // Most are the indices of components, rows and resources.
  if (const auto *Index = dyn_cast<ConstantInt>(K); Index && T->isIntegerTy(32))
    return B.integer(int(Index->getSExtValue()));
  if (!isValueType(T) && !isMatrixType(T))
    return refuse(K, "a constant has a type that GLSL lacks");
  const ExprType Own = getExprType(T, /*Signed=*/true);
  if (const auto *Integer = dyn_cast<ConstantInt>(K))
    return B.literal(Own, Integer->getZExtValue());
  if (const auto *Float = dyn_cast<ConstantFP>(K))
    return B.literal(Own, Float->getValue().bitcastToAPInt().getZExtValue());
  if (isa<UndefValue, ConstantAggregateZero>(K))
    return B.literal(Own, 0);
  if (isa<ConstantExpr>(K))
    return refuse(K, "a constant expression is not legal");
  SmallVector<const Expr *, 4> Parts;
  if (const auto *Data = dyn_cast<ConstantDataVector>(K)) {
    for (unsigned I = 0; I != Own.Width; ++I)
      Parts.push_back(B.literal(
          Own.Scalar,
          isFloat(Own.Scalar)
              ? Data->getElementAsAPFloat(I).bitcastToAPInt().getZExtValue()
              : Data->getElementAsInteger(I)));
    return B.vector(Parts);
  }
  for (unsigned I = 0; I != (T->isArrayTy() ? Own.Columns : Own.Width); ++I)
    Parts.push_back(getConstant(K->getAggregateElement(I)));
  return T->isArrayTy() ? B.matrix(Parts) : B.vector(Parts);
}

const Expr *FunctionWriter::get(const Value *V) {
  if (const auto *K = dyn_cast<Constant>(V))
    return getConstant(K);
  ValueInfo &Info = *Values.find(V);
  if (!Info.X)
    Info.X = B.local(getVariable(Info));
  return Info.X;
}

const Expr *FunctionWriter::get(const Value *V, ScalarType As) {
  const Expr *X = get(V);
  return getBitWidth(X->Type.Scalar) == getBitWidth(As) ? B.reinterpret(X, As)
                                                        : B.convert(X, As);
}

const Expr *FunctionWriter::getInteger(const Value *V, bool Signed) {
  return get(V, getIntegerType(V->getType()->getScalarSizeInBits(), Signed));
}

/// What a variable that starts as \p X should be called, if anything says.
static StringRef suggestName(ExprBuilder &B, const ValueInfo &Info,
                             const Expr *X) {
  if (is_contained({OpCode::Sample, OpCode::SampleLod, OpCode::TexelLoad},
                   Info.Code))
    return "texel";
  if (Info.Code == OpCode::Gather)
    return "texels";
  if (X->Kind == Expr::Convert)
    X = (*X)[0];
  if (X->Kind == Expr::Swizzle && X->Type.Width == 1 &&
      (*X)[0]->Kind == Expr::Member)
    return B.save((*X)[0]->Text + "_" + Twine("xyzw"[X->Lanes.front()]));
  while (X->Kind == Expr::Swizzle || X->Kind == Expr::Convert ||
         X->Kind == Expr::Index)
    X = (*X)[0];
  return X->Kind == Expr::Member && X->Text != DataMemberName ? X->Text : "";
}

/// Whether \p X names something that no later statement changes, given that it
/// reads no memory.
static bool isSteadyName(const Expr *X) {
  bool IsSteady = X->isSimple();
  X->forEachVariable([&](const Variable &V) { IsSteady &= V.Steady; });
  return IsSteady;
}

/// Whether \p V is read only as bits of another type.
static bool isOnlyCast(const Value *V) {
  return all_of(V->users(), IsaPred<BitCastInst>);
}

/// Gives \p X a variable in the type that it has before a bit cast.
const Expr *FunctionWriter::keepUncast(const ValueInfo &Info, const Expr *X) {
  const Expr *Uncast = X->Kind == Expr::Bitcast ? (*X)[0] : X;
  if (Uncast->isConstant())
    return X;
  const Expr *Copy = Body.copy(Uncast, suggestName(B, Info, Uncast));
  Copy->Var->Steady = true;
  return B.reinterpret(Copy, X->Type.Scalar);
}

/// The same for each part of a load, which may span several members.
const Expr *FunctionWriter::keepMembers(const ValueInfo &Info, const Expr *X) {
  const Expr *Uncast = X->Kind == Expr::Bitcast ? (*X)[0] : X;
  if (Uncast->Kind != Expr::Construct || Uncast->Operands.size() == 1)
    return keepUncast(Info, X);
  SmallVector<const Expr *, 4> Parts;
  for (const Expr *Part : Uncast->Operands)
    Parts.push_back(keepUncast(Info, Part));
  return B.reinterpret(B.vector(Parts), X->Type.Scalar);
}

void FunctionWriter::writeInstruction(ValueInfo &Info) {
  const Value *V = Info.V;
  if (Info.Form == ValueInfo::Link || (V->use_empty() && !hasSideEffect(Info)))
    return;
  C.setPlace(cast<Instruction>(V));
  Body.setPrecise(Info.Precise && C.Env.has(Feature::Precise));
  const Expr *X = Info.LengthOf
                      ? Buffers.getLastLength(Info.LengthOf, get(Info.LengthOf))
                      : buildWithPrecision(Info);
  Body.setPrecise(false);
  if (!X)
    return;
  if (V->use_empty())
    return Body.evaluate(X);
  if (isOpaque(Info))
    X = C.callHelper(Helper::Opaque, X);
  if (Info.Form != ValueInfo::Stored || V->getType()->isStructTy() ||
      (Info.MayRepeat && isSteadyName(X))) {
    Info.X = X;
    return;
  }
  if (Info.Code == OpCode::BufferLoad && !feedsPhi(V) &&
      Buffers.spansMembers(*cast<CallInst>(V))) {
    Info.X = keepMembers(Info, X);
    return;
  }
  if (X->Kind == Expr::Bitcast && isOnlyCast(V)) {
    Info.X = keepUncast(Info, X);
    return;
  }
  const bool IsNew = !Values[Info.Leader].Var;
  Variable *Var = getVariable(Info);
  if (IsNew)
    Var->Name = suggestName(B, Info, X);
  if (X->Precision == Precision::Medium && !feedsPhi(V))
    Var->Relaxed = true;
  Info.X = B.local(Var);
  Body.assign(Info.X, X);
}

void FunctionWriter::writeCode(const BasicBlock &BB) {
  const auto [First, End] = Values.getRange(BB);
  for (unsigned Index = First; Index + 1 != End; ++Index)
    if (!isa<PHINode, AllocaInst, GetElementPtrInst>(Values[Index].V))
      writeInstruction(Values[Index]);
}

void FunctionWriter::writeCopies(const BasicBlock &From, const BasicBlock &To) {
  // Phis mostly list their blocks in one order, which saves searching each.
  if (!IncomingIndices.contains({&From, &To}))
    for (auto [I, Block] : enumerate(cast<PHINode>(To.front()).blocks()))
      IncomingIndices[{Block, &To}] = I;
  const unsigned Usual = IncomingIndices.lookup({&From, &To});

  SmallVector<Copy, 8> Copies;
  unsigned Index = Values.getRange(To).first;
  const bool EntersLoop =
      CFG.getConstruct(To).Kind == StructuredCFG::Construct::Loop &&
      Values.getRange(From).first < Index;
  for (const PHINode &Phi : To.phis()) {
    Variable *Target = getVariable(Values[Index++]);
    const Value *Incoming = Phi.getIncomingBlock(Usual) == &From
                                ? Phi.getIncomingValue(Usual)
                                : Phi.getIncomingValueForBlock(&From);
    // A variable is declared at its first assignment, which for a loop-carried
    // one must be outside the loop.
    if (isa<UndefValue>(Incoming) && !EntersLoop &&
        !all_of(Phi.incoming_values(), IsaPred<UndefValue>))
      continue;
    const Expr *X = get(Incoming);
    if (!X->isLocal(Target))
      Copies.push_back({Target, X});
  }
  Body.assignAtOnce(Copies);
}

void FunctionWriter::writeCase(const Statement &S) {
  const auto *Switch = cast<SwitchInst>(S.Block->getTerminator());
  const ScalarType Type = get(Switch->getCondition())->Type.Scalar;
  SmallVector<const Expr *, 4> Labels;
  for (const ConstantInt *Label : CFG.getCaseValues(S))
    Labels.push_back(get(Label, Type));
  Body.openCase(Labels, Switch->getDefaultDest() == S.Target);
}

/// The attribute for a branch or a loop, if it has a hint. Only glslang takes
/// any.
StringRef FunctionWriter::getHint(const Statement &S) {
  static constexpr const char *Loops[] = {"", "unroll", "dont_unroll"};
  static constexpr const char *Branches[] = {"", "dont_flatten", "flatten"};
  if (!C.Env.isVulkan())
    return "";
  const StringRef Hint =
      S.Kind == Statement::Loop
          ? Loops[getLoopHint(
                      *CFG.getConstruct(*S.Block).Continue->getTerminator())
                      .Kind]
          : Branches[to_underlying(getBranchHint(*S.Block->getTerminator()))];
  if (!Hint.empty())
    C.require(Extension::Hints);
  return Hint;
}

void FunctionWriter::write(const Statement &S) {
  if (S.Block && S.Kind != Statement::Code)
    C.setPlace(&S.Block->back());
  switch (S.Kind) {
  case Statement::Code:
    return writeCode(*S.Block);
  case Statement::Copy:
    return writeCopies(*S.Block, *S.Target);
  case Statement::If: {
    const Value *Tested =
        cast<BranchInst>(S.Block->getTerminator())->getCondition();
    const Expr *Condition = get(Tested);
    if (const auto *Phi = dyn_cast<PHINode>(Tested);
        Phi && Phi->hasOneUse() && Phi->getParent() == S.Block)
      Condition = Body.takeBack(Condition);
    return Body.open(Stmt::If, S.IsNegated ? B.negate(Condition) : Condition,
                     getHint(S));
  }
  case Statement::Else:
    return Body.openElse();
  case Statement::Loop:
    return Body.open(Stmt::Loop, nullptr, getHint(S));
  case Statement::Switch:
    return Body.open(
        Stmt::Switch,
        get(cast<SwitchInst>(S.Block->getTerminator())->getCondition()),
        getHint(S));
  case Statement::Case:
    return writeCase(S);
  case Statement::End:
    return Body.close();
  case Statement::Break:
    return Body.jump(Stmt::Break);
  case Statement::Continue:
    return Body.jump(Stmt::Continue);
  case Statement::Exit:
    return Body.jump(Stmt::Exit, B.name("return"));
  }
}

void FunctionWriter::writeBody() {
  clearArrays();
  for (const Statement &S : CFG.getStatements())
    write(S);
  C.setPlace(nullptr);
  // glslang asks for the streams' capability only as it declares an output.
  if (C.HasStreams && C.Env.isVulkan() &&
      none_of(seq(C.IF.Outputs.size()),
              [&](unsigned I) { return Outputs.isUsed(I); }))
    Body.prepend(B.name("gl_Position"));
  Outputs.sizeImplicitArrays();
  Inputs.sizeImplicitArrays();
  if (C.IF.Stage != Stage::Pixel)
    return;
  // Merely mentioning these built-ins turns on sample shading.
  for (const Builtin Kind : {Builtin::SampleId, Builtin::SamplePosition})
    if (const unsigned Index = C.IF.findInput(Kind);
        Index != Unassigned && !Inputs.isUsed(Index))
      Body.prepend(Inputs.get({Index, nullptr, nullptr, 0, 1}));
}

/// Prints a blank line before a group of declarations, unless that is empty.
static void printGroup(raw_ostream &OS,
                       function_ref<void(raw_ostream &)> Print) {
  TextStream Group;
  Print(Group);
  if (Group.tell())
    OS << '\n' << Group.str();
}

void FunctionWriter::declare(raw_ostream &OS) {
  // Variables come last, but may be the first to use a constant.
  TextStream Variables;
  printGroup(Variables, [&](raw_ostream &Group) {
    for (const ValueInfo &Info : Values)
      if (Info.X && isa<GlobalVariable>(Info.V))
        declareGlobal(Group, Info);
    declareQueries(Group);
  });
  printGroup(OS, [&](raw_ostream &Group) { declareSpecConstants(Group); });
  Buffers.declare(OS);
  printGroup(OS, [&](raw_ostream &Group) { Resources.declare(Group); });
  printGroup(OS, [&](raw_ostream &Group) { Inputs.declare(Group); });
  printGroup(OS, [&](raw_ostream &Group) { Outputs.declare(Group); });
  OS << Variables.str();
}

DeclaredNames FunctionWriter::tellNames() const {
  DeclaredNames Names = {std::vector<ResourceNames>(C.IF.Resources.size()),
                         Inputs.tellNames(), Outputs.tellNames()};
  Buffers.tellNames(Names.Resources);
  Resources.tellNames(Names.Resources);
  return Names;
}
