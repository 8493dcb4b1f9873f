//===- Composites.cpp - Vectors, matrices, arrays and structs -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the instructions that put values together, take them apart, or choose
/// between them.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

namespace {

/// The part of a composite that literal indices select.
struct Part {
  const TypeInfo *Type;
  unsigned FirstLeaf = 0;
  /// The part of that leaf, if it is less than all of it.
  std::optional<unsigned> Column = {};
  std::optional<unsigned> Component = {};
};

} // namespace

static Part findPart(Context &C, const TypeInfo &Whole,
                     ArrayRef<uint32_t> Indices) {
  Part Found = {&Whole};
  if (!Whole.isData())
    C.fail(
        unsupported("a part of a descriptor or of a pointer is not supported"));
  for (const uint32_t Index : Indices) {
    const TypeInfo &T = *Found.Type;
    if (!T.isComposite() || Index >= T.Length) {
      C.fail("the index {0} is out of range for its composite", Index);
      break;
    }
    if (T.Kind == TypeKind::Struct)
      Found.FirstLeaf += T.Members[Index].FirstLeaf;
    else if (T.Kind == TypeKind::Array)
      Found.FirstLeaf += Index * T.Element->NumLeaves;
    else
      (T.Kind == TypeKind::Matrix ? Found.Column : Found.Component) = Index;
    Found.Type = &T.part(Index);
  }
  return Found;
}

static void lowerExtract(Context &C) {
  const Object Whole = C.object(C.word(0));
  const Part P = findPart(C, *Whole.Type, C.words().drop_front());
  if (C.failed())
    return;
  if (!P.Type->IR)
    return C.defineLeaves({Whole.Leaves + P.FirstLeaf, P.Type->NumLeaves});
  Value *V = Whole.Leaves[P.FirstLeaf];
  if (P.Column)
    V = C.B.CreateExtractValue(V, *P.Column);
  C.define(P.Component ? C.B.createComponent(V, *P.Component) : V);
}

static void lowerInsert(Context &C) {
  const TypeInfo &T = C.resultType();
  SmallVector<Value *> Leaves(C.leaves(C.word(1), T));
  const Part P = findPart(C, T, C.words().drop_front(2));
  const ArrayRef<Value *> New = C.leaves(C.word(0), *P.Type);
  if (C.failed())
    return;
  if (!P.Column && !P.Component) {
    copy(New, Leaves.begin() + P.FirstLeaf);
    return C.defineLeaves(Leaves);
  }
  Value *&Leaf = Leaves[P.FirstLeaf];
  Value *V = New[0];
  if (P.Component)
    V = insertComponent(
        C, P.Column ? C.B.CreateExtractValue(Leaf, *P.Column) : Leaf, V,
        C.B.getIndex(*P.Component));
  Leaf = P.Column ? C.B.CreateInsertValue(Leaf, V, *P.Column) : V;
  C.defineLeaves(Leaves);
}

static void constructVector(Context &C, const TypeInfo &T) {
  SmallVector<Value *, 4> Components;
  for (unsigned N = 0; N != C.words().size(); ++N) {
    Value *V = C.value(N);
    const unsigned Width = getWidth(V->getType());
    if (V->getType()->getScalarType() != T.Element->IR ||
        Components.size() + Width > T.Length)
      return C.fail("%{0} has the wrong scalar type for the result, or too "
                    "many components",
                    C.word(N));
    for (unsigned I = 0; I != Width; ++I)
      Components.push_back(C.B.createComponent(V, I));
  }
  if (Components.size() != T.Length)
    return C.fail("the operands have fewer components than the result");
  C.define(C.B.createVector(Components));
}

/// \p Leaves are those of each part of \p T.
static void defineComposite(Context &C, const TypeInfo &T,
                            ArrayRef<Value *> Leaves) {
  if (C.failed())
    return;
  if (T.Kind == TypeKind::Vector)
    C.define(C.B.createVector(Leaves));
  else if (T.Kind == TypeKind::Matrix)
    C.define(createMatrix(C, Leaves));
  else
    C.defineLeaves(Leaves);
}

static void lowerConstruct(Context &C) {
  const TypeInfo &T = C.resultType();
  if (T.Kind == TypeKind::Vector)
    return constructVector(C, T);
  if (!T.isComposite() || C.words().size() != T.Length)
    return C.fail("the result must be a composite with one operand for each of "
                  "its members");
  SmallVector<Value *> Leaves;
  for (unsigned N = 0; N != T.Length && C.spend(T.part(N).NumLeaves); ++N)
    append_range(Leaves, C.leaves(C.word(N), T.part(N)));
  defineComposite(C, T, Leaves);
}

static void lowerReplicate(Context &C) {
  const TypeInfo &T = C.resultType();
  if (!T.isComposite() || !T.isData())
    return C.fail("the result must be a composite of a fixed size");
  SmallVector<Value *> Leaves;
  for (unsigned N = 0; N != T.Length && C.spend(1 + T.part(N).NumLeaves); ++N)
    append_range(Leaves, C.leaves(C.word(0), T.part(N)));
  defineComposite(C, T, Leaves);
}

static void lowerShuffle(Context &C) {
  Value *X = C.value(0, TypeClass::Any);
  Value *Y = C.value(1, TypeClass::Any);
  const unsigned Width = getWidth(X->getType());
  const ArrayRef<uint32_t> Lanes = C.words().drop_front(2);
  if (Width == 1 || getWidth(Y->getType()) == 1 ||
      X->getType()->getScalarType() != Y->getType()->getScalarType() ||
      Lanes.size() < 2 || Lanes.size() != getWidth(C.resultLeaf()))
    return C.fail("the operands must be vectors of one scalar type, with one "
                  "index for each component of the result");

  // Any value serves for an undefined lane.
  constexpr uint32_t Undefined = ~0U;
  SmallVector<int, 4> Mask;
  for (const uint32_t Lane : Lanes) {
    if (Lane != Undefined && Lane >= Width + getWidth(Y->getType()))
      return C.fail("the component {0} is past the end of both vectors", Lane);
    Mask.push_back(Lane == Undefined ? 0 : int(X == Y ? Lane % Width : Lane));
  }
  if (*max_element(Mask) < int(Width))
    return C.define(C.B.CreateShuffleVector(X, Mask));
  if (X->getType() == Y->getType())
    return C.define(C.B.CreateShuffleVector(X, Y, Mask));
  SmallVector<Value *, 4> Components;
  for (const unsigned Lane : Mask)
    Components.push_back(Lane < Width ? C.B.createComponent(X, Lane)
                                      : C.B.createComponent(Y, Lane - Width));
  C.define(C.B.createVector(Components));
}

static void lowerDynamicComponent(Context &C) {
  Value *Vector = C.value(0, TypeClass::Any);
  if (!Vector->getType()->isVectorTy())
    return C.fail("%{0} is not a vector", C.word(0));
  if (C.opcode() == Op::OpVectorExtractDynamic)
    return C.define(extractComponent(C, Vector, C.index(1)));
  Value *V = C.value(1, Vector->getType()->getScalarType());
  C.define(insertComponent(C, Vector, V, C.index(2)));
}

static Value *select(Context &C, Value *Condition, Value *X, Value *Y) {
  Type *T = X->getType();
  if (!T->isArrayTy())
    return C.B.CreateSelect(Condition, X, Y);
  SmallVector<Value *, 4> Columns;
  for (unsigned I = 0; I != T->getArrayNumElements(); ++I) {
    Value *Then = C.B.CreateExtractValue(X, I);
    Columns.push_back(
        C.B.CreateSelect(Condition, Then, C.B.CreateExtractValue(Y, I)));
  }
  return createMatrix(C, Columns);
}

static void lowerSelect(Context &C) {
  const TypeInfo &T = C.resultType();
  Value *Condition = C.value(0, TypeClass::Bool);
  const ArrayRef<Value *> Then = C.leaves(C.word(1), T);
  const ArrayRef<Value *> Else = C.leaves(C.word(2), T);
  const unsigned Width = getWidth(Condition->getType());
  if (Width != 1 && (T.Kind != TypeKind::Vector || T.Length != Width))
    return C.fail("the condition %{0} must be a scalar, or a vector as wide as "
                  "the result",
                  C.word(0));
  SmallVector<Value *> Leaves;
  for (auto [X, Y] : zip(Then, Else))
    Leaves.push_back(select(C, Condition, X, Y));
  C.defineLeaves(Leaves);
}

static void lowerTranspose(Context &C) {
  Value *Matrix = C.value(0);
  if (!Matrix->getType()->isArrayTy())
    return C.fail("%{0} is not a matrix", C.word(0));
  C.define(createTranspose(C, Matrix));
}

bool spirv::lowerComposite(Context &C) {
  switch (C.opcode()) {
  case Op::OpCompositeExtract:
    lowerExtract(C);
    return true;
  case Op::OpCompositeInsert:
    lowerInsert(C);
    return true;
  case Op::OpCompositeConstruct:
  case Op::OpConstantComposite:
  case Op::OpSpecConstantComposite:
    lowerConstruct(C);
    return true;
  case Op::OpVectorShuffle:
    lowerShuffle(C);
    return true;
  case Op::OpVectorExtractDynamic:
  case Op::OpVectorInsertDynamic:
    lowerDynamicComponent(C);
    return true;
  case Op::OpSelect:
    lowerSelect(C);
    return true;
  case Op::OpTranspose:
    lowerTranspose(C);
    return true;
  case Op::OpCopyObject:
    // A copy of a non-uniform index is non-uniform too.
    C.definition(C.current()).IsNonUniform |=
        C.definition(C.word(0)).IsNonUniform;
    C.defineCopy(C.peek(C.word(0)));
    return true;
  case Op::OpCopyLogical:
  case Op::OpExpectKHR:
    C.defineCopy(C.object(C.word(0)));
    return true;
  case Op::OpConstantNull:
  case Op::OpUndef:
    // An undefined pointer or descriptor is refused only if it is used.
    if (C.resultType().isData() || C.mayRide())
      C.defineLeaves(C.zero(C.resultType()));
    return true;
  default:
    if (!is_contained({ConstantReplicate, SpecConstantReplicate, Replicate},
                      C.opcode()))
      return false;
    lowerReplicate(C);
    return true;
  }
}
