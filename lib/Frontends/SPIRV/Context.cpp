//===- Context.cpp - The state of one lowering ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks up ids, and checks each use of one against its definition.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "Snippets.h"
#include "Variable.h"
#include "shaderopt/IR/Verifier.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

/// The budget of a module: a base number of steps, plus some for each of its
/// instructions. A step is lowering an instruction, or copying a leaf.
static constexpr uint64_t BaseSteps = 1 << 20;
static constexpr uint64_t StepsPerInstruction = 16;

static constexpr uint32_t NopWord = 1 << spv::WordCountShift;
static constexpr Decorations NoDecorations;

/// Names the type of a leaf for an error: "a vector of 4 x 32-bit float".
static std::string describe(const Type *T) {
  if (isMatrixType(T))
    return formatv("a matrix of {0} columns, each {1}",
                   T->getArrayNumElements(),
                   describe(T->getArrayElementType()));
  if (!isValueType(T))
    return "a value of another type";
  std::string Scalar = "bool";
  if (!T->isIntOrIntVectorTy(1))
    Scalar = formatv("{0}-bit {1}", T->getScalarSizeInBits(),
                     T->isFPOrFPVectorTy() ? "float" : "integer");
  if (T->isVectorTy())
    return formatv("a vector of {0} x {1}", getWidth(T), Scalar);
  return "a scalar " + Scalar;
}

Context::Context(const Binary &Input, Keeping Level, ShaderBuilder &B,
                 Interface &IF)
    : Input(Input), IF(IF), B(B), Regs(B), Level(Level), Kept(Input),
      Nop{&NopWord, findOpcode(spv::Op::OpNop), 0, 0},
      Definitions(Input.instructions().size() + 1),
      Budget(BaseSteps + StepsPerInstruction * Input.instructions().size()),
      StandInValue(B.getIndex(0)) {
  StandInType.Declaration = &Nop;
  StandInType.Kind = TypeKind::Scalar;
  StandInType.IR = B.getInt32Ty();
  StandInType.NumLeaves = StandInType.NumFields = StandInType.NumWords = 1;
  StandInPath = allocate(AccessPath{&create<Variable>(), &StandInType});
  KeptPath = allocate(AccessPath{&create<Variable>(), &StandInType});
  KeptPath->Root->Rides = true;
}

Context::~Context() = default;

void Context::fail(Error Cause) {
  if (Cause && Current)
    Cause = Input.at(*Current, std::move(Cause));
  Failure.keep(std::move(Cause));
}

void Context::refuse(OperandKind Kind, uint32_t Value) {
  fail(unsupported("{0} {1} is not supported"), operandKindName(Kind),
       enumerantName(Kind, Value));
}

bool Context::spend(uint64_t Steps) {
  if (Steps > Budget)
    fail(pastLimit("with its calls inlined and its arrays copied, the shader "
                   "grows past "
                   "the limit of {0} steps and {1} for each instruction"),
         BaseSteps, StepsPerInstruction);
  Budget -= Steps;
  return !failed();
}

const ParsedInstruction &Context::instruction(uint32_t Id) {
  if (const ParsedInstruction *I = Input.definition(Id))
    return *I;
  fail("%{0} is not defined", Id);
  return Nop;
}

Definition &Context::definition(const ParsedInstruction &I) {
  return &I == &Nop ? Definitions.back() : Definitions[Input.indexOf(I)];
}

std::string Context::name(uint32_t Id) {
  const ParsedInstruction *Name = definition(Id).Name;
  return Name ? decodeString(Name->operands().drop_front()) : "";
}

std::string Context::globalName(uint32_t Id) {
  std::string Name = name(Id);
  // LLVM gives a meaning to names that start with "llvm.".
  if (StringRef(Name).starts_with("llvm."))
    replace(Name, '.', '_');
  return Name.empty() ? "variable" : Name;
}

const Decorations &Context::decorations(uint32_t Id) {
  const Decorations *Decor = definition(Id).Decor;
  return Decor ? *Decor : NoDecorations;
}

Decorations &Context::editDecorations(uint32_t Id) {
  Decorations *&Decor = definition(Id).Decor;
  return *(Decor ? Decor : Decor = allocate(NoDecorations));
}

const Decorations &Context::decorations(uint32_t Struct,
                                        uint32_t Member) const {
  const Decorations *Decor = MemberDecorations.lookup(Make_64(Struct, Member));
  return Decor ? *Decor : NoDecorations;
}

Decorations &Context::editDecorations(uint32_t Struct, uint32_t Member) {
  Decorations *&Decor =
      MemberDecorations[Make_64(instruction(Struct).Result, Member)];
  return *(Decor ? Decor : Decor = allocate(NoDecorations));
}

const TypeInfo &Context::type(uint32_t Id) {
  if (const TypeInfo *T = definition(Id).Declared)
    return *T;
  fail("%{0} is not a type, or is used before its declaration", Id);
  return StandInType;
}

Object Context::peek(uint32_t Id) {
  const ParsedInstruction &I = instruction(Id);
  Definition &Def = definition(I);
  // The first use declares a global, so the unused ones cost nothing.
  if (!Def.Value.Type && isGlobalVariable(I))
    declareVariable(*this, I);
  if (Def.IsKept && I.Info->Class == InstructionClass::Constant && !failed())
    return useKeptConstant(*this, I);
  if (!Def.Value.Type || failed()) {
    fail("%{0} is not a value, or is used before its definition", Id);
    return {&StandInType, &StandInValue, nullptr};
  }
  if (Def.Block && Def.Block != B.GetInsertBlock())
    RemoteUses.push_back({Def.Block, B.GetInsertBlock(), Current, Id});
  return Def.Value;
}

Object Context::object(uint32_t Id) {
  Object O = peek(Id);
  if (O.Where && O.Type->IR)
    O.Leaves = allocate(O.Where == KeptPath ? pack(*this, Id)
                                            : O.Where->Root->address(*O.Where));
  else if (O.Whole && O.Type->isData())
    O = {O.Type, allocateCopy<Value *>(unpack(*this, O)).data()};
  if (failed())
    return {&StandInType, &StandInValue, nullptr};
  return O;
}

ArrayRef<Value *> Context::leaves(uint32_t Id, const TypeInfo &T) {
  if (!T.isData() && mayRide() && peek(Id).Type == &T)
    return *allocate(pack(*this, Id));
  const Object O = object(Id);
  if (O.Type->matches(T) && T.isData())
    return {O.Leaves, T.NumLeaves};
  fail(T.isData() ? "%{0} does not have the type that this instruction needs"
                  : "%{0}: a choice between pointers or descriptors, or a copy "
                    "of an array without a fixed length, is not supported",
       Id);
  return {};
}

void Context::appendZero(const TypeInfo &T, SmallVectorImpl<Value *> &Leaves) {
  if (T.IR)
    Leaves.push_back(Constant::getNullValue(T.IR));
  else
    for (unsigned I = 0; I != T.Length && spend(); ++I)
      appendZero(T.part(I), Leaves);
}

ArrayRef<Value *> Context::zero(const TypeInfo &T) {
  auto [Known, IsNew] = Zeros.try_emplace(&T);
  if (!IsNew)
    return Known->second;
  SmallVector<Value *> Leaves;
  if (T.isData())
    appendZero(T, Leaves);
  else if (mayRide())
    Leaves.push_back(PoisonValue::get(getWholeType(*this, T)));
  else
    fail("%{0} is not a type of plain data", T.Declaration->Result);
  return Known->second = allocateCopy<Value *>(Leaves);
}

void Context::forgetInstructions() {
  spend(Definitions.size());
  for (auto [I, Def] : zip(Input.instructions(), Definitions)) {
    const bool IsInvocations =
        I.opcode() == spv::Op::OpVariable && isPerInvocation(I);
    if (Def.Block || IsInvocations)
      Def.Value = {};
  }
}

void Context::checkDominance(Function &F) {
  if (RemoteUses.empty())
    return;
  const DominatorTree Tree(F);
  Tree.updateDFSNumbers();
  for (const RemoteUse &U : RemoteUses) {
    if (Tree.dominates(U.Def, U.Use))
      continue;
    Current = U.User;
    return fail("the definition of %{0} does not dominate this use", U.Id);
  }
  RemoteUses.clear();
}

void Context::enter(const ParsedInstruction &I) {
  Current = &I;
  Opcode = I.opcode();
  Words = I.operands();
  const bool IsPrecise = definition(I).IsPrecise;
  B.setPrecise(IsAllPrecise || IsPrecise);
  // NoContraction alone asks for no mode, and so for no further capability.
  B.getFastMathFlags().setNoSignedZeros(IsPrecise && keeps() &&
                                        !IF.Modes.NaNWidths);
}

Value *Context::value(unsigned N) {
  const Object O = object(Words[N]);
  if (O.Type->IR)
    return O.Leaves[0];
  fail("%{0} is not a scalar, a vector or a matrix", Words[N]);
  return StandInValue;
}

Value *Context::value(unsigned N, Type *T) {
  Value *V = value(N);
  if (V->getType() == T)
    return V;
  fail("%{0} is {1}, but must be {2}", Words[N], describe(V->getType()),
       describe(T));
  return Constant::getNullValue(T);
}

Type *Context::checkClass(Type *T, TypeClass Class, uint32_t Id) {
  const bool IsFloat = T->isFPOrFPVectorTy();
  const bool IsBool = T->isIntOrIntVectorTy(1);
  const bool IsInt = T->isIntOrIntVectorTy() && !IsBool;
  const auto Require = [&](bool Holds, const char *Kind, Type *StandIn) {
    if (!Holds)
      fail("%{0} must be a scalar or a vector of {1}", Id, Kind);
    return Holds ? T : StandIn;
  };
  switch (Class) {
  case TypeClass::Bool:
    return Require(IsBool, "bools", B.getInt1Ty());
  case TypeClass::Int:
    return Require(IsInt, "integers", B.getInt32Ty());
  case TypeClass::Float:
    return Require(IsFloat, "floats", B.getFloatTy());
  case TypeClass::Number:
    return Require(IsInt || IsFloat, "numbers", B.getInt32Ty());
  case TypeClass::Any:
    return Require(!T->isArrayTy(), "numbers or bools", B.getInt32Ty());
  }
  llvm_unreachable("a covered switch");
}

Value *Context::value(unsigned N, TypeClass Class) {
  Value *V = value(N);
  Type *T = checkClass(V->getType(), Class, Words[N]);
  return T == V->getType() ? V : Constant::getNullValue(T);
}

Value *Context::index(unsigned N, bool IsSigned) {
  Value *V = value(N, TypeClass::Int);
  if (!V->getType()->isVectorTy())
    return B.CreateIntCast(V, B.getInt32Ty(), IsSigned);
  fail("%{0} must be a scalar", Words[N]);
  return StandInValue;
}

uint32_t Context::constant(unsigned N) {
  if (const auto *Known = dyn_cast<ConstantInt>(index(N)))
    return Known->getZExtValue();
  fail("%{0} must be a constant", Words[N]);
  return 0;
}

const AccessPath &Context::path(unsigned N) {
  // A device address that is still an access path need not be summed up.
  const Definition &Def = definition(Words[N]);
  if (Def.Value.Where && Def.Block == B.GetInsertBlock() && !failed())
    return *Def.Value.Where;
  const Object O = object(Words[N]);
  if (O.Where)
    return *O.Where;
  if (O.Type->Kind == TypeKind::Pointer && O.Type->IR && O.Type->Element)
    return *allocate(pathAtAddress(*this, O.Leaves[0], *O.Type->Element));
  fail("%{0} is not a pointer or a descriptor", Words[N]);
  return *StandInPath;
}

Type *Context::resultLeaf() {
  if (Type *T = resultType().IR)
    return T;
  fail("the result is not a scalar, a vector or a matrix");
  return StandInType.IR;
}

Type *Context::resultLeaf(TypeClass Class) {
  return checkClass(resultLeaf(), Class, Current->Result);
}

void Context::setResult(const Object &O) {
  if (failed())
    return;
  Definition &Def = definition(*Current);
  Def.Value = O;
  const bool IsConstant =
      !O.Where && !O.Whole &&
      all_of(ArrayRef(O.Leaves, O.Type->NumLeaves), IsaPred<Constant>);
  Def.Block = IsConstant ? nullptr : B.GetInsertBlock();
}

void Context::define(Value *V) {
  const TypeInfo &T = resultType();
  if (T.IR != V->getType())
    fail("the result's type must be {0}", describe(V->getType()));
  setResult({&T, allocate(V), nullptr});
}

void Context::define(const AccessPath &P) {
  const TypeInfo &T = resultType();
  if (T.Kind != TypeKind::Pointer && !T.IsOpaque)
    fail("the result's type must be a pointer or a descriptor");
  AccessPath *Copy = allocate(P);
  Copy->IsNonUniform |= definition(*Current).IsNonUniform;
  setResult({&T, nullptr, Copy});
}

void Context::defineLeaves(ArrayRef<Value *> Leaves) {
  const TypeInfo &T = resultType();
  if (T.IR && Leaves.size() == 1)
    return define(Leaves[0]);
  if (!T.isData() && mayRide() && Leaves.size() == 1)
    return defineWhole(Leaves[0]);
  const auto SameType = [](Value *A, Value *B) {
    return A->getType() == B->getType();
  };
  const ArrayRef<Value *> Model = zero(T);
  if (spend(Leaves.size()) && !std::equal(Leaves.begin(), Leaves.end(),
                                          Model.begin(), Model.end(), SameType))
    fail("the result's type does not match the operands");
  setResult({&T, allocateCopy(Leaves).data(), nullptr});
}

void Context::defineWhole(Value *V) {
  if (V->getType() != getWholeType(*this, resultType()))
    fail("the result's type does not match the operands");
  setResult({&resultType(), nullptr, nullptr, V});
}

void Context::defineCopy(const Object &O) {
  if (O.Where == KeptPath)
    setResult({&resultType(), nullptr, KeptPath});
  else if (O.Where)
    define(*O.Where);
  else if (O.Whole)
    defineWhole(O.Whole);
  else
    defineLeaves({O.Leaves, O.Type->NumLeaves});
}

Value *Context::createOp(OpCode Code, Type *Result,
                         ArrayRef<Value *> Operands) {
  CallInst *Call = B.createOp(Code, Result, Operands);
  if (!failed())
    fail(verifyOp(*Call, IF, EntryStage));
  return Call;
}

void Context::forward(OpCode Code, unsigned First) {
  SmallVector<Value *, 4> Operands;
  for (unsigned N = First; N != Words.size(); ++N)
    Operands.push_back(value(N));
  if (Current->Result)
    define(createOp(Code, resultLeaf(), Operands));
  else
    createOp(Code, B.getVoidTy(), Operands);
}
