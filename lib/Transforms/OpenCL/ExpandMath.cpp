//===- ExpandMath.cpp - Graphics arithmetic for OpenCL --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands the vector, matrix and bit operations that OpenCL's library lacks.
/// Each expansion follows the formula by which GLSL defines the function.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenCL/ExpandMath.h"
#include "shaderopt/IR/BitExpansions.h"
#include "shaderopt/IR/Division.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// The scalars of a matrix, by column and then by row.
using Grid = SmallVector<SmallVector<Value *, 4>, 4>;

class Expander {
public:
  explicit Expander(Module &M) : B(M) {}

  /// Null if the call stays.
  Value *expand(CallInst &Call);

private:
  Value *expandElementwise(OpCode Code);
  Value *expandGeometric(OpCode Code);
  Value *expandMatrix(OpCode Code);

  Value *splat(Value *Scalar, Type *Like) {
    return B.createVector(SmallVector<Value *, 4>(getWidth(Like), Scalar));
  }
  Value *scale(Value *V, Value *Factor) {
    return B.CreateFMul(V, splat(Factor, V->getType()));
  }
  Value *length(Value *V) { return B.createMath(Intrinsic::sqrt, dot(V, V)); }
  Value *clamp(Intrinsic::ID Max, Intrinsic::ID Min, Value *V, Value *Low,
               Value *High) {
    return B.createMath(Min, {B.createMath(Max, {V, Low}), High});
  }
  Constant *number(double N) const { return ConstantFP::get(T, N); }

  Value *reduce(Instruction::BinaryOps Op, Value *V);
  Value *dot(Value *U, Value *V);
  Value *cross();
  Value *refract();
  Grid split(Value *Matrix);
  Value *transform(Value *Matrix, Value *Vector);
  Value *multiply();
  Value *cofactor(Grid Scalars, unsigned Column, unsigned Row);
  Value *determinant(const Grid &Scalars);
  Value *inverse();
  template <typename Fn> Value *makeColumns(Fn Column);

  ShaderBuilder B;
  /// The result's type, and the operands that there are.
  Type *T = nullptr;
  Value *X = nullptr, *Y = nullptr, *Z = nullptr;
};

} // namespace

Value *Expander::reduce(Instruction::BinaryOps Op, Value *V) {
  Value *Result = B.createComponent(V, 0);
  for (unsigned I = 1; I != getWidth(V->getType()); ++I)
    Result = B.CreateBinOp(Op, Result, B.createComponent(V, I));
  return Result;
}

Value *Expander::dot(Value *U, Value *V) {
  return reduce(Instruction::FAdd, B.CreateFMul(U, V));
}

Value *Expander::expandElementwise(OpCode Code) {
  switch (Code) {
  case OpCode::Fract:
    return B.CreateFSub(X, B.createMath(Intrinsic::floor, X));
  case OpCode::FMod: {
    Value *Whole = B.createMath(Intrinsic::floor, B.CreateFDiv(X, Y));
    return B.CreateFSub(X, B.CreateFMul(Y, Whole));
  }
  case OpCode::FClamp:
  case OpCode::NClamp:
    return clamp(Intrinsic::maximumnum, Intrinsic::minimumnum, X, Y, Z);
  case OpCode::SClamp:
    return clamp(Intrinsic::smax, Intrinsic::smin, X, Y, Z);
  case OpCode::UClamp:
    return clamp(Intrinsic::umax, Intrinsic::umin, X, Y, Z);
  case OpCode::SSign:
    return clamp(Intrinsic::smax, Intrinsic::smin, X,
                 Constant::getAllOnesValue(T), ConstantInt::get(T, 1));
  case OpCode::Mix: {
    // OpenCL's is undefined outside [0, 1].
    Value *First = B.CreateFMul(X, B.CreateFSub(number(1), Z));
    return B.CreateFAdd(First, B.CreateFMul(Y, Z));
  }
  default:
    return nullptr;
  }
}

Value *Expander::cross() {
  const auto Product = [&](Value *U, Value *V) {
    Value *Next = B.CreateShuffleVector(U, {1, 2, 0});
    return B.CreateFMul(Next, B.CreateShuffleVector(V, {2, 0, 1}));
  };
  Value *Forward = Product(X, Y);
  return B.CreateFSub(Forward, Product(Y, X));
}

Value *Expander::refract() {
  Constant *One = ConstantFP::get(Z->getType(), 1);
  Value *Cosine = dot(Y, X);
  Value *Sine2 = B.CreateFSub(One, B.CreateFMul(Cosine, Cosine));
  Value *K = B.CreateFSub(One, B.CreateFMul(B.CreateFMul(Z, Z), Sine2));
  Value *Root = B.createMath(Intrinsic::sqrt, K);
  Value *Along = scale(Y, B.CreateFAdd(B.CreateFMul(Z, Cosine), Root));
  Value *Ray = B.CreateFSub(scale(X, Z), Along);
  return B.CreateSelect(B.CreateFCmpOLT(K, ConstantFP::getZero(Z->getType())),
                        number(0), Ray);
}

Value *Expander::expandGeometric(OpCode Code) {
  switch (Code) {
  case OpCode::Any:
    return reduce(Instruction::Or, X);
  case OpCode::All:
    return reduce(Instruction::And, X);
  case OpCode::Dot:
    return dot(X, Y);
  case OpCode::Length:
    return length(X);
  case OpCode::Distance:
    return length(B.CreateFSub(X, Y));
  case OpCode::Normalize:
    return B.CreateFDiv(X, splat(length(X), T));
  case OpCode::Cross:
    return cross();
  case OpCode::Reflect: {
    Value *Cosine = dot(Y, X);
    return B.CreateFSub(X, scale(Y, B.CreateFAdd(Cosine, Cosine)));
  }
  case OpCode::FaceForward: {
    Value *Faces =
        B.CreateFCmpOLT(dot(Z, Y), ConstantFP::getZero(T->getScalarType()));
    return B.CreateSelect(Faces, X, B.CreateFNeg(X));
  }
  case OpCode::Refract:
    return refract();
  default:
    return nullptr;
  }
}

/// A matrix of the result's type.
template <typename Fn> Value *Expander::makeColumns(Fn Column) {
  Value *Matrix = PoisonValue::get(T);
  for (unsigned I = 0; I != T->getArrayNumElements(); ++I)
    Matrix = B.CreateInsertValue(Matrix, Column(I), I);
  return Matrix;
}

Grid Expander::split(Value *Matrix) {
  Grid Scalars(Matrix->getType()->getArrayNumElements());
  for (auto [I, Column] : enumerate(Scalars)) {
    Value *Vector = B.CreateExtractValue(Matrix, I);
    for (unsigned Row = 0; Row != getWidth(Vector->getType()); ++Row)
      Column.push_back(B.createComponent(Vector, Row));
  }
  return Scalars;
}

Value *Expander::transform(Value *Matrix, Value *Vector) {
  Value *Sum = nullptr;
  for (unsigned I = 0; I != getWidth(Vector->getType()); ++I) {
    Value *Column = B.CreateExtractValue(Matrix, I);
    Value *Term = scale(Column, B.createComponent(Vector, I));
    Sum = Sum ? B.CreateFAdd(Sum, Term) : Term;
  }
  return Sum;
}

Value *Expander::multiply() {
  if (!X->getType()->isArrayTy()) {
    SmallVector<Value *, 4> Components;
    for (unsigned I = 0; I != getWidth(T); ++I)
      Components.push_back(dot(X, B.CreateExtractValue(Y, I)));
    return B.createVector(Components);
  }
  if (Y->getType()->isVectorTy())
    return transform(X, Y);
  return makeColumns([&](unsigned I) {
    return Y->getType()->isArrayTy() ? transform(X, B.CreateExtractValue(Y, I))
                                     : scale(B.CreateExtractValue(X, I), Y);
  });
}

Value *Expander::cofactor(Grid Scalars, unsigned Column, unsigned Row) {
  Scalars.erase(Scalars.begin() + Column);
  for (SmallVectorImpl<Value *> &Rest : Scalars)
    Rest.erase(Rest.begin() + Row);
  Value *Minor = determinant(Scalars);
  return (Column + Row) % 2 ? B.CreateFNeg(Minor) : Minor;
}

Value *Expander::determinant(const Grid &Scalars) {
  if (Scalars.size() == 1)
    return Scalars[0][0];
  Value *Sum = nullptr;
  for (auto [Row, Scalar] : enumerate(Scalars[0])) {
    Value *Term = B.CreateFMul(Scalar, cofactor(Scalars, 0, Row));
    Sum = Sum ? B.CreateFAdd(Sum, Term) : Term;
  }
  return Sum;
}

Value *Expander::inverse() {
  const Grid Scalars = split(X);
  Value *Divisor = splat(determinant(Scalars), T->getArrayElementType());
  return makeColumns([&](unsigned I) {
    SmallVector<Value *, 4> Components;
    for (unsigned J = 0; J != Scalars.size(); ++J)
      Components.push_back(cofactor(Scalars, J, I));
    return B.CreateFDiv(B.createVector(Components), Divisor);
  });
}

Value *Expander::expandMatrix(OpCode Code) {
  switch (Code) {
  case OpCode::MatrixMultiply:
    return multiply();
  case OpCode::OuterProduct:
    return makeColumns(
        [&](unsigned I) { return scale(X, B.createComponent(Y, I)); });
  case OpCode::Transpose: {
    const Grid Scalars = split(X);
    return makeColumns([&](unsigned I) {
      return B.createVector(to_vector<4>(
          map_range(Scalars, [I](ArrayRef<Value *> Old) { return Old[I]; })));
    });
  }
  case OpCode::Determinant:
    return determinant(split(X));
  case OpCode::Inverse:
    return inverse();
  default:
    return nullptr;
  }
}

Value *Expander::expand(CallInst &Call) {
  B.SetInsertPoint(&Call);
  B.setPrecise(isa<FPMathOperator>(Call) && !Call.hasAllowContract());
  T = Call.getType();
  for (auto [Operand, V] : zip(std::array{&X, &Y, &Z}, Call.args()))
    *Operand = V;
  const OpCode Code = getOpCode(&Call);
  // OpenCL has these of the operations on bits.
  if (Call.getIntrinsicID() == Intrinsic::ctpop ||
      is_contained({OpCode::FindUMSB, OpCode::UMulHigh, OpCode::SMulHigh,
                    OpCode::PackHalf2x16, OpCode::UnpackHalf2x16},
                   Code))
    return nullptr;
  if (Value *V = expandBitOperation(B, Call))
    return V;
  for (const auto Family :
       {&Expander::expandElementwise, &Expander::expandGeometric,
        &Expander::expandMatrix})
    if (Value *V = (this->*Family)(Code))
      return V;
  return nullptr;
}

/// An OpenCL compiler is built on LLVM, and deletes the code around a division
/// that has undefined behaviour.
static void guardDivisor(BinaryOperator &Division) {
  Value *Divisor = Division.getOperand(1);
  if (isSafeDivisor(Division.getOpcode(), Divisor))
    return;
  ShaderBuilder B(&Division);
  Type *T = Divisor->getType();
  Value *IsUnsafe = B.CreateIsNull(Divisor);
  if (isSignedDivision(Division.getOpcode())) {
    Constant *Least =
        ConstantInt::get(T, APInt::getSignedMinValue(T->getScalarSizeInBits()));
    Value *IsLeast = B.CreateICmpEQ(Division.getOperand(0), Least);
    Value *Negates = B.CreateICmpEQ(Divisor, Constant::getAllOnesValue(T));
    IsUnsafe = B.CreateOr(IsUnsafe, B.CreateAnd(IsLeast, Negates));
  }
  Division.setOperand(
      1, B.CreateSelect(IsUnsafe, ConstantInt::get(T, 1), Divisor));
}

PreservedAnalyses ExpandMathPass::run(Module &M, ModuleAnalysisManager &) {
  Expander Expansions(M);
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (I.isIntDivRem())
        guardDivisor(cast<BinaryOperator>(I));
      auto *Call = dyn_cast<CallInst>(&I);
      if (Value *V = Call ? Expansions.expand(*Call) : nullptr) {
        Call->replaceAllUsesWith(V);
        Call->eraseFromParent();
      }
    }
  }
  return PreservedAnalyses::none();
}
