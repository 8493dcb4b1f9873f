//===- Library.cpp - Calls of OpenCL's library ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps operations and LLVM's intrinsics to OpenCL's functions. An older
/// translator does not know the newer intrinsics, so none is left.
///
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::opencl;

/// The Itanium ABI's code for a parameter.
static StringRef mangle(Type *T, bool IsSigned) {
  // Only the functions that convert halves take a pointer.
  if (T->isPointerTy())
    return "PDh";
  if (T->isFloatingPointTy())
    return T->isHalfTy() ? "Dh" : T->isFloatTy() ? "f" : "d";
  switch (T->getIntegerBitWidth()) {
  case 1:
    return "b";
  case 8:
    return IsSigned ? "c" : "h";
  case 16:
    return IsSigned ? "s" : "t";
  case 32:
    return IsSigned ? "i" : "j";
  default:
    return IsSigned ? "l" : "m";
  }
}

CallInst *opencl::callLibrary(ShaderBuilder &B, StringRef Name, Type *Result,
                              ArrayRef<Value *> Arguments, bool IsSigned) {
  std::string Mangled = ("_Z" + Twine(Name.size()) + Name).str();
  SmallVector<Type *, 3> Types;
  for (const Value *V : Arguments) {
    Types.push_back(V->getType());
    Mangled += mangle(V->getType(), IsSigned);
  }
  FunctionCallee Callee = B.getModule().getOrInsertFunction(
      Mangled, FunctionType::get(Result, Types, /*isVarArg=*/false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

namespace {
struct LibraryFunction {
  StringRef Name;
  bool IsSigned = false;
};
} // namespace

static LibraryFunction findFunction(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::roundeven:
    return {"rint"};
  case Intrinsic::fmuladd:
    return {"fma"};
  case Intrinsic::minimumnum:
    return {"fmin"};
  case Intrinsic::maximumnum:
    return {"fmax"};
  case Intrinsic::smin:
  case Intrinsic::umin:
    return {"min", ID == Intrinsic::smin};
  case Intrinsic::smax:
  case Intrinsic::umax:
    return {"max", ID == Intrinsic::smax};
  case Intrinsic::ctpop:
    return {"popcount"};
  default:
    // The other legal intrinsics have C's names.
    return {Intrinsic::getBaseName(ID).drop_front(strlen("llvm.")), true};
  }
}

static LibraryFunction findFunction(OpCode Code) {
  switch (Code) {
  case OpCode::RSqrt:
  case OpCode::Round:
  case OpCode::Radians:
  case OpCode::Degrees:
  case OpCode::Asinh:
  case OpCode::Acosh:
  case OpCode::Atanh:
  case OpCode::Pow:
  case OpCode::FMin:
  case OpCode::FMax:
  case OpCode::Step:
  case OpCode::SmoothStep:
    return {getOpInfo(Code).Name};
  case OpCode::FSign:
    return {"sign"};
  case OpCode::FindUMSB:
    return {"clz"};
  case OpCode::UMulHigh:
  case OpCode::SMulHigh:
    return {"mul_hi", Code == OpCode::SMulHigh};
  default:
    return {};
  }
}

/// These conversions go through memory, which needs no `cl_khr_fp16`.
static Value *convertHalves(ShaderBuilder &B, Value *X) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Value *Word = new AllocaInst(B.getInt32Ty(), PrivateSpace, "", Entry.begin());
  if (X->getType()->isVectorTy()) {
    for (const unsigned I : {0, 1})
      callLibrary(B, "vstore_half", B.getVoidTy(),
                  {B.createComponent(X, I), B.getInt64(I), Word});
    return B.CreateLoad(B.getInt32Ty(), Word);
  }
  B.CreateStore(X, Word);
  SmallVector<Value *, 2> Floats;
  for (const unsigned I : {0, 1})
    Floats.push_back(
        callLibrary(B, "vload_half", B.getFloatTy(), {B.getInt64(I), Word}));
  return B.createVector(Floats);
}

Value *opencl::lowerMath(ShaderBuilder &B, CallInst &Call) {
  const OpCode Code = getOpCode(&Call);
  if (Code == OpCode::PackHalf2x16 || Code == OpCode::UnpackHalf2x16)
    return convertHalves(B, Call.getArgOperand(0));

  Type *T = Call.getType();
  const Intrinsic::ID ID = Call.getIntrinsicID();
  const LibraryFunction F =
      isLegalIntrinsic(ID, T) ? findFunction(ID) : findFunction(Code);
  if (F.Name.empty())
    return nullptr;
  const unsigned Count = ID == Intrinsic::abs ? 1 : Call.arg_size();
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != getWidth(T); ++I) {
    SmallVector<Value *, 3> Arguments;
    for (unsigned N = 0; N != Count; ++N)
      Arguments.push_back(B.createComponent(Call.getArgOperand(N), I));
    Components.push_back(
        callLibrary(B, F.Name, T->getScalarType(), Arguments, F.IsSigned));
  }
  Value *Result = B.createVector(Components);
  if (Code != OpCode::FindUMSB)
    return Result;
  return B.CreateSub(ConstantInt::get(T, T->getScalarSizeInBits() - 1), Result);
}
