//===- Ops.cpp - The operations of the shader IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names, declares and recognises operations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Ops.h"
#include "Signature.h"
#include "shaderopt/IR/Convergence.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ModRef.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shaderopt;

/// Whether \p Name is \p Base with or without suffixes.
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool isNamed(StringRef Name,
                                                 StringRef Base) {
  return Name.consume_front(Base) && (Name.empty() || Name[0] == '.');
}

#include "shaderopt/IR/OpTables.inc"

const OpInfo &shaderopt::getOpInfo(OpCode Code) {
  return OpInfos[unsigned(Code)];
}

ArrayRef<OperandSpec> shaderopt::getSignature(OpCode Code) {
  return Signatures[unsigned(Code)];
}

unsigned shaderopt::getNumOperands(OpCode Code) {
  return getSignature(Code).size() - 1;
}

OpCode shaderopt::getOpCode(const Function &F) {
  if (!F.isIntrinsic() || F.getIntrinsicID() != Intrinsic::not_intrinsic)
    return OpCode::None;
  StringRef Name = F.getName();
  return Name.consume_front(OpPrefix) ? matchName(Name) : OpCode::None;
}

bool shaderopt::declaresOp(const Function &F, ArrayRef<OpCode> Codes) {
  return any_of(Codes,
                [&](OpCode Code) {
                  return getNumOperands(Code) == F.arg_size();
                }) &&
         is_contained(Codes, getOpCode(F));
}

template <typename RangeT>
static SmallVector<ShaderOp *, 16>
findOpsIn(RangeT &&Functions, Module &M, ArrayRef<OpCode> Codes,
          function_ref<bool(CallInst &)> Wanted) {
  const auto IsWanted = [&](User *Call) {
    return !Wanted || Wanted(*cast<CallInst>(Call));
  };
  SmallVector<const Value *, 4> Declarations;
  for (Function &F : M)
    if (!F.use_empty() && declaresOp(F, Codes) && any_of(F.users(), IsWanted))
      Declarations.push_back(&F);
  SmallVector<ShaderOp *, 16> Ops;
  if (Declarations.empty())
    return Ops;
  for (Function &F : Functions)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && is_contained(Declarations, Call->getCalledOperand()) &&
          IsWanted(Call))
        Ops.push_back(static_cast<ShaderOp *>(Call));
  return Ops;
}

SmallVector<ShaderOp *, 16>
shaderopt::findOps(Module &M, ArrayRef<OpCode> Codes,
                   function_ref<bool(CallInst &)> Wanted) {
  return findOpsIn(M, M, Codes, Wanted);
}

SmallVector<ShaderOp *, 16> shaderopt::findOps(Function &F,
                                               ArrayRef<OpCode> Codes) {
  return findOpsIn(MutableArrayRef(F), *F.getParent(), Codes, nullptr);
}

void shaderopt::forEachOp(const Module &M, ArrayRef<OpCode> Codes,
                          function_ref<void(const ShaderOp &, OpCode)> Visit) {
  for (const Function &F : M)
    if (declaresOp(F, Codes)) {
      const OpCode Code = getOpCode(F);
      for (const User *Call : F.users())
        Visit(static_cast<const ShaderOp &>(*Call), Code);
    }
}

Effect shaderopt::getEffect(OpCode Code, const Function &F) {
  const Effect E = getOpInfo(Code).Effect;
  if (E != Effect::ReadsIfWritable)
    return E;
  const Type *Handle = F.getFunctionType()->getParamType(0);
  const std::optional<HandleKind> Kind = getHandleKind(Handle);
  return Kind == HandleKind::Buffer || Kind == HandleKind::Texture
             ? Effect::Fetches
             : Effect::Reads;
}

static void mangle(raw_ostream &OS, Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T)) {
    mangle(OS << 'v' << Vector->getNumElements(), Vector->getElementType());
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    mangle(OS << 'a' << Array->getNumElements(), Array->getElementType());
  } else if (withoutStatus(T) != T) {
    mangle(OS << 's', withoutStatus(T));
  } else if (isSPIRVType(T)) {
    OS << 't' << cast<TargetExtType>(T)->getIntParameter(0);
  } else if (auto *Handle = dyn_cast<TargetExtType>(T)) {
    OS << Handle->getName().split('.').second;
  } else if (T->isPointerTy()) {
    OS << 'p' << T->getPointerAddressSpace();
  } else {
    OS << (T->isIntegerTy() ? 'i' : 'f') << T->getScalarSizeInBits();
  }
}

static void printName(raw_ostream &OS, OpCode Code, FunctionType *FT) {
  OS << OpPrefix << getOpInfo(Code).Name;
  // A function type's subtypes are its result, then its parameters.
  for (auto [Spec, T] : zip(getSignature(Code), FT->subtypes())) {
    if (T->isTokenTy() || T->isVoidTy())
      continue;
    if (Spec.Optional)
      OS << '.' << Spec.Name;
    if (Spec.Form == OperandForm::Overloaded)
      mangle(OS << '.', T);
  }
}

static MemoryEffects getMemoryEffects(Effect E) {
  switch (E) {
  case Effect::Pure:
  case Effect::Fetches:
    return MemoryEffects::none();
  case Effect::Reads:
    return MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref);
  case Effect::Synchronizes:
  case Effect::Terminates:
    return MemoryEffects::unknown();
  default:
    return MemoryEffects::inaccessibleMemOnly();
  }
}

static void setAttributes(Function &F, OpCode Code) {
  LLVMContext &C = F.getContext();
  const Effect E = getEffect(Code, F);
  AttrBuilder Function(C);
  Function.addAttribute(Attribute::NoUnwind);
  Function.addAttribute(E == Effect::Terminates ? Attribute::NoReturn
                                                : Attribute::WillReturn);
  Function.addAttribute(E == Effect::Pure ? Attribute::Speculatable
                                          : Attribute::NoMerge);
  if (E >= Effect::Derives)
    Function.addAttribute(Attribute::Convergent);
  if (isConvergenceMarker(Code))
    Function.addAttribute(Attribute::NoDuplicate);
  if (getMemoryEffects(E) != MemoryEffects::unknown())
    Function.addMemoryAttr(getMemoryEffects(E));

  SmallVector<AttributeSet, 12> Parameters;
  AttributeSet Immediate;
  for (const OperandSpec &Spec : getSignature(Code).drop_front()) {
    const bool IsImmediate = Spec.Form == OperandForm::Immediate;
    if (IsImmediate && !Immediate.hasAttributes())
      Immediate = AttributeSet::get(C, Attribute::get(C, Attribute::ImmArg));
    Parameters.push_back(IsImmediate ? Immediate : AttributeSet());
  }
  F.setAttributes(
      AttributeList::get(C, AttributeSet::get(C, Function), {}, Parameters));
}

Function *shaderopt::getOpDeclaration(Module &M, OpCode Code,
                                      FunctionType *Type) {
  SmallString<96> Name;
  raw_svector_ostream OS(Name);
  printName(OS, Code, Type);
  Function *F = M.getFunction(Name);
  if (F && F->getFunctionType() == Type)
    return F;
  // If IR written by hand has taken the name, LLVM appends a suffix.
  F = Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
  setAttributes(*F, Code);
  return F;
}

/// A call of a function that holds a convergent operation is convergent too.
static void makeCallersConvergent(Module &M) {
  SmallVector<Function *, 8> Worklist;
  for (Function &F : M)
    if (F.isConvergent())
      Worklist.push_back(&F);
  while (!Worklist.empty())
    for (User *U : Worklist.pop_back_val()->users()) {
      auto *Call = dyn_cast<CallBase>(U);
      Function *Caller = Call ? Call->getFunction() : nullptr;
      if (!Caller || Caller->use_empty() || Caller->isConvergent())
        continue;
      Caller->setConvergent();
      Caller->addFnAttr(Attribute::NoMerge);
      Worklist.push_back(Caller);
    }
}

void shaderopt::addOpAttributes(Module &M) {
  for (Function &F : M) {
    const OpCode Code = getOpCode(F);
    // The verifier explains a declaration that has the wrong operands.
    if (Code != OpCode::None && F.arg_size() == getNumOperands(Code))
      setAttributes(F, Code);
  }
  makeCallersConvergent(M);
}

bool shaderopt::isPreciseArithmetic(const Instruction &I, OpCode Code) {
  if (!isa<FPMathOperator>(I) || I.hasAllowContract())
    return false;
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return is_contained({Intrinsic::fma, Intrinsic::fmuladd},
                        Call->getIntrinsicID()) ||
           is_contained({OpCode::Dot, OpCode::FMod, OpCode::MatrixMultiply,
                         OpCode::Mix, OpCode::OuterProduct, OpCode::LegacyMul,
                         OpCode::LegacyMad, OpCode::LegacyDot},
                        Code);
  return isa<BinaryOperator>(I);
}

bool shaderopt::isLegalIntrinsic(Intrinsic::ID ID, const Type *T) {
  if (!isNumericType(T))
    return false;
  const bool Float = T->isFPOrFPVectorTy();
  const bool Narrow = Float && T->getScalarSizeInBits() < 64;
  const bool Int = !Float;
  const bool Int32 = T->isIntOrIntVectorTy(32);
  switch (ID) {
#define LEGAL_INTRINSIC(Name, Scalars)                                         \
  case Intrinsic::Name:                                                        \
    return Scalars;
#include "shaderopt/IR/LegalIntrinsics.def"
  default:
    return false;
  }
}
