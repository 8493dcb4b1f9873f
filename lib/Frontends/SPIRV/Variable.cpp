//===- Variable.cpp - What pointers point at ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the accesses that all kinds of variable share, and chooses the
/// kind for each OpVariable.
///
//===----------------------------------------------------------------------===//

#include "Variable.h"
#include "Snippets.h"
#include "llvm/ADT/ScopeExit.h"
#include <numeric>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::StorageClass;

Value *spirv::extractComponent(Context &C, Value *Vector, Value *Index) {
  const auto *Known = dyn_cast<ConstantInt>(Index);
  if (Known && Known->uge(getWidth(Vector->getType())))
    Index = C.B.getIndex(0);
  Value *Component = C.B.CreateExtractElement(Vector, Index);
  return Known ? Component : C.B.CreateFreeze(Component);
}

Value *spirv::insertComponent(Context &C, Value *Vector, Value *V,
                              Value *Index) {
  const auto *Known = dyn_cast<ConstantInt>(Index);
  if (Known && Known->uge(getWidth(Vector->getType())))
    return Vector;
  Vector = C.B.CreateInsertElement(Vector, V, Index);
  return Known ? Vector : C.B.CreateFreeze(Vector);
}

Value *spirv::createMatrix(Context &C, ArrayRef<Value *> Columns) {
  Type *T = ArrayType::get(Columns[0]->getType(), Columns.size());
  const auto *First = dyn_cast<ExtractValueInst>(Columns[0]);
  Value *Source = First ? First->getOperand(0) : nullptr;
  const auto IsOfSource = [&](unsigned I) {
    const auto *Column = dyn_cast<ExtractValueInst>(Columns[I]);
    return Column && Column->getOperand(0) == Source &&
           Column->getIndices()[0] == I;
  };
  if (Source && Source->getType() == T &&
      all_of(seq<unsigned>(Columns.size()), IsOfSource))
    return Source;
  Value *Matrix = PoisonValue::get(T);
  for (auto [I, Column] : enumerate(Columns))
    Matrix = C.B.CreateInsertValue(Matrix, Column, I);
  return Matrix;
}

ArrayType *spirv::getTransposedType(Type *Matrix) {
  Type *Column = Matrix->getArrayElementType();
  return ArrayType::get(withWidth(Column, Matrix->getArrayNumElements()),
                        getWidth(Column));
}

Value *spirv::createTranspose(Context &C, Value *Matrix) {
  if (const auto *Inner = dyn_cast<TransposeOp>(Matrix))
    return Inner->getX();
  return C.B.createTranspose(getTransposedType(Matrix->getType()), Matrix);
}

Value *Variable::combine(Value *Outer, uint32_t Length, Value *Inner) {
  if (!Outer)
    return Inner;
  Value *First = C.B.CreateMul(Outer, C.B.getIndex(Length));
  return Inner ? C.B.CreateAdd(First, Inner) : First;
}

/// An index past the end is not an error, since it may be in dead code.
static Value *clampConstant(Context &C, const TypeInfo &T, Value *Index) {
  const auto *Known = dyn_cast<ConstantInt>(Index);
  return Known && T.Length && !T.SpecLength && Known->uge(T.Length)
             ? C.B.getIndex(T.Length - 1)
             : Index;
}

void Variable::step(AccessPath &P, Value *Index) {
  const TypeInfo &T = *P.Type;
  Index = clampConstant(C, T, Index);
  if (T.Kind == TypeKind::Struct)
    P.Field += T.Members[cast<ConstantInt>(Index)->getZExtValue()].FirstField;
  else if (T.Kind == TypeKind::Array)
    P.Element = combine(P.Element, T.Length, Index);
  else
    (T.Kind == TypeKind::Matrix ? P.Column : P.Component) = Index;
}

void Variable::advance(AccessPath &P, Value *Index, uint32_t Scale) {
  if (Scale == 0)
    return C.fail("an array or a matrix in a buffer has no stride");
  if (const auto *Known = dyn_cast<ConstantInt>(Index)) {
    const uint64_t Offset = P.Offset + Known->getZExtValue() * Scale;
    if (Offset <= INT32_MAX) {
      P.Offset = Offset;
      return;
    }
  }
  const uint32_t Common = std::gcd(P.Stride, Scale);
  Value *Scaled = C.B.CreateMul(Index, C.B.getIndex(Scale / Common));
  P.MergesIndices |= P.Index != nullptr;
  P.Index = combine(P.Index, P.Stride / Common, Scaled);
  P.Stride = Common;
}

AccessPath Variable::enter(AccessPath P, Value *Index) {
  const TypeInfo &T = *P.Type;
  const auto *Known = dyn_cast<ConstantInt>(Index);
  const bool IsStruct = T.Kind == TypeKind::Struct;
  if (!T.isComposite() || (IsStruct && (!Known || Known->uge(T.Length)))) {
    C.fail("the access chain indexes a type that is not a composite, or a "
           "struct with an index that is not a constant in range");
    return P;
  }
  if (P.OuterLevels) {
    --P.OuterLevels;
    P.Outer = combine(P.Outer, T.Length, clampConstant(C, T, Index));
  } else {
    step(P, Index);
  }
  P.Type = &T.part(IsStruct ? Known->getZExtValue() : 0);
  return P;
}

void Variable::load(const AccessPath &P, SmallVectorImpl<Value *> &Leaves) {
  if (P.Type->IR)
    return Leaves.push_back(loadLeaf(P));
  for (unsigned I = 0; I != P.Type->Length && C.spend(); ++I)
    load(enter(P, C.B.getIndex(I)), Leaves);
}

void Variable::store(const AccessPath &P, ArrayRef<Value *> &Leaves) {
  if (C.failed())
    return;
  if (P.Type->IR)
    return storeLeaf(P, Leaves.consume_front());
  for (unsigned I = 0; I != P.Type->Length && C.spend(); ++I)
    store(enter(P, C.B.getIndex(I)), Leaves);
}

Value *Variable::loadColumns(const AccessPath &P) {
  SmallVector<Value *, 4> Columns;
  for (unsigned I = 0; I != P.Type->Length; ++I)
    Columns.push_back(loadLeaf(enter(P, C.B.getIndex(I))));
  return C.failed() ? cannot(P, "read") : createMatrix(C, Columns);
}

void Variable::storeColumns(const AccessPath &P, Value *Matrix) {
  for (unsigned I = 0; I != P.Type->Length; ++I) {
    const AccessPath Column = enter(P, C.B.getIndex(I));
    storeLeaf(Column, C.B.CreateExtractValue(Matrix, I));
  }
}

Value *Variable::cannot(const AccessPath &P, const char *Verb) {
  C.fail("a variable of this kind cannot be {0}", Verb);
  return P.Type->IR ? Constant::getNullValue(P.Type->IR) : C.B.getIndex(0);
}

Value *Variable::loadLeaf(const AccessPath &P) { return cannot(P, "read"); }

void Variable::storeLeaf(const AccessPath &P, Value *) { cannot(P, "written"); }

Value *Variable::atomic(const AccessPath &P, const AtomicAccess &) {
  return cannot(P, "accessed atomically");
}

Value *Variable::interpolate(const AccessPath &P, Value *, Value *) {
  return cannot(P, "interpolated");
}

Value *Variable::handle(const AccessPath &P) { return cannot(P, "used here"); }

Value *Variable::address(const AccessPath &P) {
  cannot(P, "given a device address");
  return C.B.getInt64(0);
}

static bool hasStorageClass(Stage S, StorageClass Class) {
  const auto In = [S](std::initializer_list<Stage> Stages) {
    return is_contained(Stages, S);
  };
  switch (Class) {
  case StorageClass::Workgroup:
    return hasWorkgroup(S);
  case StorageClass::TaskPayloadWorkgroupEXT:
    return In({Stage::Amplification, Stage::Mesh});
  case StorageClass::RayPayloadKHR:
    return In({Stage::RayGeneration, Stage::ClosestHit, Stage::Miss});
  case StorageClass::IncomingRayPayloadKHR:
    return In({Stage::AnyHit, Stage::ClosestHit, Stage::Miss});
  case StorageClass::HitAttributeKHR:
    return In({Stage::Intersection, Stage::AnyHit, Stage::ClosestHit});
  case StorageClass::CallableDataKHR:
    return In({Stage::RayGeneration, Stage::ClosestHit, Stage::Miss,
               Stage::Callable});
  case StorageClass::IncomingCallableDataKHR:
    return S == Stage::Callable;
  default:
    return true;
  }
}

/// glslang copies a constant array into a new variable wherever it is indexed.
/// Variables that only ever hold the same constant share one table.
static AccessPath declareSharingTables(Context &C, const ParsedInstruction &Var,
                                       const TypeInfo &T) {
  Definition &Use = C.definition(Var);
  Use.SharesTable =
      Use.IsIndexed && Use.OnlyContent && !Use.IsRewritten && !T.IR;
  if (!Use.SharesTable)
    return declareLocal(C, Var, T);
  const std::pair Key(Use.OnlyContent, &T);
  if (Variable *Table = C.Tables.lookup(Key))
    return {Table, &T};
  const AccessPath Whole = declareLocal(C, Var, T);
  C.Tables[Key] = Whole.Root;
  return Whole;
}

static std::optional<AccessPath>
declareByClass(Context &C, const ParsedInstruction &Var, const TypeInfo &T) {
  switch (getStorageClass(Var)) {
  case StorageClass::Function:
  case StorageClass::Private:
    if (T.withoutArrays().Kind == TypeKind::RayQuery)
      return declareRayQuery(C, Var, T);
    return declareSharingTables(C, Var, T);
  case StorageClass::Workgroup:
    return declareLocal(C, Var, T);
  case StorageClass::Input:
  case StorageClass::Output:
    return declareVarying(C, Var, T);
  case StorageClass::Uniform:
  case StorageClass::StorageBuffer:
  case StorageClass::PushConstant:
  case StorageClass::ShaderRecordBufferKHR:
    return declareBuffer(C, Var, T);
  case StorageClass::UniformConstant:
    return declareDescriptor(C, Var, T);
  case StorageClass::TaskPayloadWorkgroupEXT:
    return declarePayload(C, Var, T, TaskPayloadSpace);
  case StorageClass::RayPayloadKHR:
    return declarePayload(C, Var, T, RayPayloadSpace);
  case StorageClass::IncomingRayPayloadKHR:
    return declarePayload(C, Var, T, IncomingRayPayloadSpace);
  case StorageClass::HitAttributeKHR:
    return declarePayload(C, Var, T, HitAttributeSpace);
  case StorageClass::CallableDataKHR:
    return declarePayload(C, Var, T, CallableDataSpace);
  case StorageClass::IncomingCallableDataKHR:
    return declarePayload(C, Var, T, IncomingCallableDataSpace);
  default:
    C.refuse(OperandKind::StorageClass, Var.operands()[0]);
    return std::nullopt;
  }
}

/// The most leaves of an array in memory that are copied one by one.
static constexpr unsigned MaxCopiedLeaves = 4;

/// Whether only snippets access \p Var, because the IR cannot declare it as it
/// is.
static bool isKept(Context &C, const ParsedInstruction &Var) {
  const TypeInfo &Pointer = C.resultType();
  if (!C.keeps() || (Var.opcode() == spv::Op::OpVariable &&
                     Pointer.Kind != TypeKind::Pointer))
    return false;
  if (Var.opcode() != spv::Op::OpVariable || !Pointer.Element)
    return true;
  const TypeInfo &T = *Pointer.Element;
  const Definition &Use = C.definition(Var);
  const bool HasInitializer = C.words().size() > 1;
  const bool IsCopiedWhole =
      C.mayRide() && Use.IsAccessedWhole && T.NumLeaves > MaxCopiedLeaves;
  switch (getStorageClass(Var)) {
  case StorageClass::Function:
  case StorageClass::Private:
    if (T.withoutArrays().Kind == TypeKind::RayQuery)
      return Use.IsKept || C.mayRide();
    if (T.IsForeign)
      return Use.IsKept || !T.IR || Use.IsEntered || HasInitializer;
    return Use.IsKept || !T.isData() ||
           (HasInitializer && C.definition(C.word(1)).IsKept) ||
           (Use.IsIndexed && Use.HoldsComputed && IsCopiedWhole);
  case StorageClass::Workgroup:
    // The IR's variables have no precision, and a device may halve this one.
    if (C.mayRide() && (T.HasRelaxed || C.decorations(Var.Result).Relaxed))
      return true;
    return Use.IsKept || !T.isData() || T.IsForeign || HasInitializer ||
           C.decorations(T.withoutArrays().Declaration->Result).Block ||
           IsCopiedWhole;
  case StorageClass::Output:
    // The IR would need a store for each row, or a branch for each component.
    if (C.Level == Keeping::All &&
        (HasInitializer || Use.IsIndexed || Use.IsAccessedWhole))
      return true;
    [[fallthrough]];
  case StorageClass::Input:
    return Use.IsKept || T.IsForeign || !isKnownVarying(C, Var, T);
  case StorageClass::UniformConstant:
    return !isKnownDescriptor(T);
  case StorageClass::Uniform:
  case StorageClass::StorageBuffer:
  case StorageClass::PushConstant:
  case StorageClass::ShaderRecordBufferKHR:
    return false;
  default:
    return true;
  }
}

static void declareKept(Context &C, const ParsedInstruction &Var) {
  requireSnippets(C);
  const TypeInfo &Pointer = C.resultType();
  if (is_contained({StorageClass::Input, StorageClass::Output},
                   getStorageClass(Var)) &&
      Pointer.Element)
    describeKeptVarying(C, Var, *Pointer.Element);
  if (C.ForbidsLocalLayouts && isPerInvocation(Var) && Pointer.Element &&
      Pointer.Element->HasLayout)
    C.fail(unsupported("its type has offsets or strides, which SPIR-V forbids "
                       "here from 1.5 on; leave out --env"));
  C.definition(Var).Value = {&Pointer, nullptr, C.KeptPath};
  // A function's variable is declared once, however often that is inlined.
  if (!isGlobalVariable(Var) && Var.opcode() == spv::Op::OpVariable &&
      C.words().size() > 1)
    initializeKept(C, Var);
}

void spirv::declareVariable(Context &C, const ParsedInstruction &Var) {
  const ParsedInstruction &User = C.current();
  const scope_exit Restore([&] { C.enter(User); });
  C.enter(Var);

  if (isKept(C, Var))
    return declareKept(C, Var);
  const TypeInfo &Pointer = C.resultType();
  const StorageClass Class = getStorageClass(Var);
  if (Pointer.Kind != TypeKind::Pointer || Pointer.IR)
    return C.fail("a variable's type must be a logical pointer");
  if (!C.B.GetInsertBlock()->getParent()->hasName())
    return C.fail("a constant expression cannot use a variable");
  if (!hasStorageClass(C.EntryStage, Class))
    return C.fail("a {0} shader has no {1} variables",
                  getEnumName(C.EntryStage),
                  enumerantName(OperandKind::StorageClass, C.word(0)));
  if (C.words().size() > 1) {
    if (!isPerInvocation(Var) && Class != StorageClass::Output &&
        Class != StorageClass::Workgroup)
      return C.fail(
          unsupported("an initializer of a {0} variable is not supported"),
          enumerantName(OperandKind::StorageClass, C.word(0)));
    // An initializer that is a variable would be declared recursively.
    if (C.instruction(C.word(1)).opcode() == spv::Op::OpVariable)
      return C.fail(
          "an initializer that is itself a variable is not supported");
  }
  if (const std::optional<AccessPath> Whole =
          declareByClass(C, Var, *Pointer.Element))
    C.definition(Var).Value = {&Pointer, nullptr, C.allocate(*Whole)};
}
