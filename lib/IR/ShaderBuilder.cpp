//===- ShaderBuilder.cpp - Builds shader IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the builder's helpers for entry points, variables, vectors and
/// buffer addresses, and its cache of declarations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/ShaderBuilder.h"
#include "Signature.h"
#include "shaderopt/IR/BuilderCache.h"
#include "shaderopt/IR/Listing.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

void shaderopt::initializeModule(Module &M) {
  // With 32-bit pointers and native integers, passes make no 64-bit indices.
  static const DataLayout Layout("e-p:32:32-i64:64-n32");
  M.setDataLayout(Layout);
}

unsigned shaderopt::countInstructions(const Function &F) {
  unsigned Count = 0;
  for (const BasicBlock &Block : F)
    Count += Block.size();
  return Count;
}

void ShaderInserter::InsertHelper(Instruction *I, const Twine &Name,
                                  BasicBlock::iterator Place) const {
  if (Place.isValid())
    I->insertInto(Place.getNodeParent(), Place);
  if (!Name.isTriviallyEmpty())
    I->setName(Name);
}

ShaderBuilder::ShaderBuilder(Module &M, BuilderCache *Cache)
    : IRBuilder(M.getContext()), M(M), Cache(Cache) {
  setPrecise(false);
}

ShaderBuilder::ShaderBuilder(Instruction *I) : ShaderBuilder(*I->getModule()) {
  SetInsertPoint(I);
}

static AttributeList makeEntryAttributes(LLVMContext &C, bool FlushDenormals) {
  AttrBuilder Attributes(C);
  Attributes.addAttribute(Attribute::Convergent);
  if (FlushDenormals)
    Attributes.addAttribute("denormal-fp-math-f32",
                            "preserve-sign,preserve-sign");
  return AttributeList::get(C, AttributeList::FunctionIndex, Attributes);
}

Function *ShaderBuilder::createEntryPoint(Interface &IF, StringRef Name,
                                          Stage S, bool FlushDenormals) {
  Function *F = Function::Create(FunctionType::get(getVoidTy(), false),
                                 GlobalValue::ExternalLinkage, Name, M);
  AttributeList Uncached;
  AttributeList &Attributes =
      Cache ? Cache->EntryAttributes[FlushDenormals] : Uncached;
  if (Attributes.isEmpty())
    Attributes = makeEntryAttributes(Context, FlushDenormals);
  F->setAttributes(Attributes);
  IF.EntryPoints.push_back({F->getName().str(), S});
  SetInsertPoint(BasicBlock::Create(Context, "", F));
  return F;
}

void ShaderBuilder::setListingLine(size_t Number) {
  // The builder has no block while the front end is in unreachable code.
  if (BB)
    SetCurrentDebugLocation(
        InputListing->getLocation(*BB->getParent(), Number));
}

BasicBlock *ShaderBuilder::createBlock() {
  return BasicBlock::Create(Context, "", BB->getParent());
}

GlobalVariable *ShaderBuilder::createGlobal(Type *T, AddressSpace Space,
                                            const Twine &Name,
                                            Constant *Initial) {
  const bool Private = Space == PrivateSpace;
  if (Private && !Initial)
    Initial = Constant::getNullValue(T);
  return new GlobalVariable(
      M, T, /*isConstant=*/false,
      Private ? GlobalValue::InternalLinkage : GlobalValue::ExternalLinkage,
      Private ? Initial : nullptr, Name, /*InsertBefore=*/nullptr,
      GlobalValue::NotThreadLocal, Space);
}

void ShaderBuilder::clearModule() {
  ClearInsertionPoint();
  SetCurrentDebugLocation({});
  Declarations.clear();
  MathDeclarations.clear();
  M.dropAllReferences();
  for (GlobalObject &Global : make_early_inc_range(M.global_objects())) {
    Global.removeDeadConstantUsers();
    Global.eraseFromParent();
  }
}

GlobalVariable *ShaderBuilder::createTable(Constant *Data, const Twine &Name) {
  GlobalVariable *Table =
      createGlobal(Data->getType(), PrivateSpace, Name, Data);
  Table->setConstant(true);
  return Table;
}

ConstantInt *ShaderBuilder::getIndex(uint32_t N) {
  if (N >= SmallIndices.size())
    return getInt32(N);
  if (!SmallIndices[N])
    SmallIndices[N] = getInt32(N);
  return SmallIndices[N];
}

ConstantFP *ShaderBuilder::getFloatOfBits(uint32_t Bits) {
  ConstantFP *Uncached = nullptr;
  ConstantFP *&Float = Cache ? Cache->findFloat(Bits) : Uncached;
  if (!Float)
    Float = ConstantFP::get(Context,
                            APFloat(APFloat::IEEEsingle(), APInt(32, Bits)));
  return Float;
}

Type *ShaderBuilder::getType(HandleKind Kind) {
  Type *&T = HandleTypes[unsigned(Kind)];
  if (!T)
    T = getHandleType(Context, Kind);
  return T;
}

/// The vector that all \p Components are extracted from, or null. Appends their
/// indices to \p Mask.
static Value *findCommonSource(ArrayRef<Value *> Components,
                               SmallVectorImpl<int> &Mask) {
  Value *Source = nullptr;
  for (Value *V : Components) {
    Value *Vector;
    uint64_t Index;
    if (!match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(Index))) ||
        (Source && Vector != Source) || Index >= getWidth(Vector->getType()))
      return nullptr;
    Source = Vector;
    Mask.push_back(int(Index));
  }
  return Source;
}

Value *ShaderBuilder::createVector(ArrayRef<Value *> Components) {
  if (Components.size() == 1)
    return Components[0];
  SmallVector<int, 4> Mask;
  if (Value *Source = findCommonSource(Components, Mask))
    return CreateShuffleVector(Source, Mask);

  // The constants go in first, all at once.
  SmallVector<Constant *, 4> Known;
  Constant *Unknown = PoisonValue::get(Components[0]->getType());
  for (Value *V : Components)
    Known.push_back(isa<Constant>(V) ? cast<Constant>(V) : Unknown);
  Value *Vector = ConstantVector::get(Known);
  for (auto [Index, V] : enumerate(Components))
    if (!isa<Constant>(V))
      Vector = Insert(InsertElementInst::Create(Vector, V, getIndex(Index)));
  return Vector;
}

Value *ShaderBuilder::createComponent(Value *V, unsigned Index) {
  return V->getType()->isVectorTy() ? CreateExtractElement(V, getIndex(Index))
                                    : V;
}

Function *ShaderBuilder::getIntrinsic(Intrinsic::ID ID,
                                      ArrayRef<Type *> Overloads) {
  auto Fits = [&](const Function *F) {
    return F->getIntrinsicID() == ID &&
           F->getReturnType() == Overloads.front() &&
           F->getFunctionType()->getParamType(0) == Overloads.back();
  };
  if (auto *Known = find_if(MathDeclarations, Fits);
      Known != MathDeclarations.end())
    return *Known;
  Function *F = Cache ? Cache->take(M, OpCode::None, Fits) : nullptr;
  return MathDeclarations.emplace_back(
      F ? F : Intrinsic::getOrInsertDeclaration(&M, ID, Overloads));
}

Value *ShaderBuilder::createMath(Intrinsic::ID ID, ArrayRef<Value *> Operands) {
  return CreateCall(getIntrinsic(ID, Operands[0]->getType()), Operands);
}

Value *ShaderBuilder::createSaturatingCast(Value *V, Type *To, bool Signed) {
  return CreateCall(
      getIntrinsic(Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
                   {To, V->getType()}),
      V);
}

Value *ShaderBuilder::createFma(Value *X, Value *Y, Value *Z) {
  const FastMathFlagGuard Restore(*this);
  setFastMathFlags(withFixedRounding(getFastMathFlags()));
  return createMath(Intrinsic::fma, {X, Y, Z});
}

Value *ShaderBuilder::createSaturate(Value *V) {
  Type *T = V->getType();
  if (T->isFloatTy())
    return createNClamp(V, getFloat(0), getFloat(1));
  return createNClamp(V, ConstantFP::getZero(T), ConstantFP::get(T, 1.0));
}

Value *ShaderBuilder::createResourceHandle(const Interface &IF,
                                           unsigned Resource, Value *Index,
                                           bool NonUniform) {
  if (!Index)
    Index = getIndex(0);
  return createHandle(getType(getHandleKind(IF.Resources[Resource])), Resource,
                      Index, NonUniform && !isa<Constant>(Index));
}

BufferAddress ShaderBuilder::createBufferAddress(Value *Bytes,
                                                 unsigned Alignment) {
  // A larger constant is likely a negative one, whose sum wraps.
  constexpr uint64_t Limit = 1u << 24;
  uint64_t Offset = 0, N;
  if (match(Bytes, m_ConstantInt(N)))
    return {getIndex(0), 0, unsigned(alignDown(N, Alignment))};

  Value *X;
  while (match(Bytes, m_AddLike(m_Value(X), m_ConstantInt(N))) &&
         N % Alignment == 0 && N < Limit - Offset) {
    Offset += N;
    Bytes = X;
  }
  uint64_t Stride = 0;
  if (match(Bytes, m_Shl(m_Value(X), m_ConstantInt(N))) && N < 32)
    Stride = uint64_t(1) << N;
  else if (match(Bytes, m_c_Mul(m_Value(X), m_ConstantInt(N))))
    Stride = N;
  if (Stride && Stride % Alignment == 0 && Stride < Limit)
    return {X, unsigned(Stride), unsigned(Offset)};
  return {CreateLShr(Bytes, getIndex(Log2_32(Alignment))), Alignment,
          unsigned(Offset)};
}

Value *ShaderBuilder::createBuiltinLoad(Interface &IF, Builtin Kind,
                                        unsigned Component) {
  const unsigned Index = IF.getOrAddInput(Kind);
  return createInputLoad(getType(IF.Inputs[Index].Type), Index, getIndex(0),
                         Component);
}

Function *ShaderBuilder::getDeclaration(OpCode Code, Type *Result,
                                        ArrayRef<Value *> Operands) {
  const bool IsVariadic = getOpInfo(Code).Variadic;
  if (IsVariadic)
    Operands = Operands.take_front(getSignature(Code).size() - 1);
  auto Fits = [&](const Function *F) {
    ArrayRef<Type *> Parameters = F->getFunctionType()->params();
    return F->getReturnType() == Result &&
           std::equal(Operands.begin(), Operands.end(), Parameters.begin(),
                      Parameters.end(),
                      [](Value *V, Type *T) { return V->getType() == T; });
  };
  for (auto [Known, F] : Declarations)
    if (Known == Code && Fits(F))
      return F;

  Function *F = Cache ? Cache->take(M, Code, Fits) : nullptr;
  if (!F) {
    const auto Types =
        map_to_vector<12>(Operands, [](Value *V) { return V->getType(); });
    F = getOpDeclaration(M, Code, FunctionType::get(Result, Types, IsVariadic));
  }
  Declarations.emplace_back(Code, F);
  return F;
}

CallInst *ShaderBuilder::createOp(OpCode Code, Type *Result,
                                  ArrayRef<Value *> Operands) {
  SmallVector<Value *, 12> Arguments(Operands);
  for (Value *&V : Arguments)
    if (!V)
      V = ConstantTokenNone::get(Context);
  CallInst *Call =
      CallInst::Create(getDeclaration(Code, Result, Arguments), Arguments);
  // Only arithmetic can be precise or not.
  if (getOpInfo(Code).Effect == Effect::Pure && isa<FPMathOperator>(Call))
    Call->setFastMathFlags(FMF);
  return Insert(Call);
}

#include "shaderopt/IR/ShaderBuilder.cpp.inc"
