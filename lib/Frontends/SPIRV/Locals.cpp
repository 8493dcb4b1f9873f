//===- Locals.cpp - Private and workgroup variables -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers function, private and workgroup variables. Each field of a variable
/// is stored separately: as SSA registers if every index into it is a constant,
/// and else as one flat array, which is the form that targets take.
///
//===----------------------------------------------------------------------===//

#include "Variable.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::StorageClass;

/// A variable with more leaves stays in memory, since each costs phis.
static constexpr unsigned MaxRegisterLeaves = 64;

/// How many operations may compute the length of an array.
static constexpr unsigned MaxLengthFactors = 8;

namespace {

struct Field {
  /// The type of its leaves, and how many it has.
  const TypeInfo *Leaf;
  uint32_t Count;
  bool IsArray;
  /// The id of the length of its outermost array, if that can be specialized.
  uint32_t SpecLength = 0;
  uint32_t DefaultLength = 0;

  /// The first of its registers, unless it is in memory.
  unsigned Register = Unassigned;
  /// Made by the first access. It holds a matrix as its columns.
  Value *Memory = nullptr;
  /// The content that the memory starts with, if that is known.
  std::vector<Constant *> Initial = {};

  bool isMatrix() const { return Leaf->Kind == TypeKind::Matrix; }
  unsigned getColumns() const { return isMatrix() ? Leaf->Length : 1; }
  Type *getSlotType() const {
    return isMatrix() ? Leaf->Element->IR : Leaf->IR;
  }
  Type *getMemoryType() const {
    return IsArray || isMatrix()
               ? ArrayType::get(getSlotType(), uint64_t(Count) * getColumns())
               : getSlotType();
  }
};

class LocalVariable final : public Variable {
public:
  LocalVariable(Context &C, const ParsedInstruction &Var, const TypeInfo &T);

  /// Gives it the content that it starts with.
  void start();

  Value *loadLeaf(const AccessPath &P) override;
  void storeLeaf(const AccessPath &P, Value *V) override;
  Value *atomic(const AccessPath &P, const AtomicAccess &Access) override;

private:
  void addFields(const TypeInfo &T, Field Around);
  void clearShared(uint32_t Content);
  void collect(uint32_t Content);
  Value *createMemory(const Field &F);
  void specialize(const Field &F, const GlobalVariable &Global);
  unsigned getRegister(const AccessPath &P);
  Value *getSlot(const AccessPath &P);
  Value *getPointer(const AccessPath &P, Value *Slot);
  Value *getScalarPointer(const AccessPath &P);
  Value *loadSlot(const Field &F, Value *Pointer);
  Value *readColumn(Value *Matrix, Value *Index);
  Value *writeColumn(Value *Matrix, Value *V, Value *Index);

  const ParsedInstruction &Var;
  const AccessPath Whole;
  const bool IsShared;
  /// Whether all that is ever stored in it is one constant.
  bool IsTable = false;
  /// Whether stores give the initial content.
  bool IsCollecting = false;
  SmallVector<Field, 1> Fields;
};

} // namespace

LocalVariable::LocalVariable(Context &C, const ParsedInstruction &Var,
                             const TypeInfo &T)
    : Variable(C), Var(Var), Whole{this, &T},
      IsShared(getStorageClass(Var) == StorageClass::Workgroup) {
  addFields(T, {nullptr, 1, false});
  const Definition &Use = C.definition(Var);
  const bool IsSmall = !Use.IsIndexed && T.NumLeaves <= MaxRegisterLeaves;
  IsTable =
      !IsShared && !IsSmall && !T.IR && Use.OnlyContent && !Use.IsRewritten;
  if (IsTable)
    collect(Use.OnlyContent->Result);
  for (Field &F : Fields)
    if (!IsTable && !IsShared && !F.SpecLength && (IsSmall || !F.IsArray))
      F.Register = std::exchange(C.NextRegister, C.NextRegister + F.Count);
}

void LocalVariable::addFields(const TypeInfo &T, Field Around) {
  if (!C.spend())
    return;
  if (T.IR) {
    Around.Leaf = &T;
    return Fields.push_back(Around);
  }
  if (T.Kind == TypeKind::Struct) {
    for (const MemberInfo &Member : T.Members)
      addFields(*Member.Type, Around);
    return;
  }
  if (T.Length == 0 || (T.SpecLength && Around.IsArray))
    return C.fail("in a variable, only an outermost array may have a length "
                  "that is not fixed");
  if (T.SpecLength) {
    Around.SpecLength = T.SpecLength;
    Around.DefaultLength = T.Length;
  }
  Around.Count *= T.Length;
  Around.IsArray = true;
  addFields(*T.Element, Around);
}

void LocalVariable::collect(uint32_t Content) {
  ArrayRef<Value *> Leaves = C.leaves(Content, *Whole.Type);
  if (!all_of(Leaves, IsaPred<Constant>))
    return C.fail("%{0} must be a constant", Content);
  IsCollecting = true;
  store(Whole, Leaves);
  IsCollecting = false;
}

/// Workgroup memory has no initial content in the IR, so each invocation clears
/// it and waits for the others.
void LocalVariable::clearShared(uint32_t Content) {
  if (C.instruction(Content).opcode() != spv::Op::OpConstantNull ||
      !Whole.Type->isData())
    return C.fail("workgroup memory can only start as zeros of a fixed size");
  const DataLayout &Layout = C.B.getModule().getDataLayout();
  for (Field &F : Fields) {
    F.Memory = createMemory(F);
    C.B.CreateMemSet(F.Memory, C.B.getInt8(0),
                     C.B.getInt32(Layout.getTypeAllocSize(F.getMemoryType())),
                     Layout.getABITypeAlign(F.getSlotType()));
  }
  C.B.createBarrier(Scope::Workgroup, Scope::Workgroup, WorkgroupMemory);
}

void LocalVariable::start() {
  if (IsTable)
    return;
  if (Var.operands().size() > 1) {
    const uint32_t Content = Var.operands()[1];
    if (IsShared)
      return clearShared(Content);
    if (Whole.Type->IsUnsized)
      return C.fail(unsupported(
          "an initializer is not supported for an array whose length "
          "can be specialized"));
    if (isGlobalVariable(Var) && !C.definition(Content).Block)
      return collect(Content);
    ArrayRef<Value *> Leaves = C.leaves(Content, *Whole.Type);
    return store(Whole, Leaves);
  }
  // Reset the registers, or the values left from an earlier call, or from an
  // earlier iteration of a loop around the call, would get phis.
  if (isGlobalVariable(Var) || C.B.GetInsertBlock()->isEntryBlock())
    return;
  for (const Field &F : Fields)
    if (F.Register != Unassigned && C.spend(F.Count))
      for (unsigned I = 0; I != F.Count; ++I)
        C.Regs.write(F.Register + I, Constant::getNullValue(F.Leaf->IR));
}

void LocalVariable::specialize(const Field &F, const GlobalVariable &Global) {
  using namespace PatternMatch;
  SpecializedArray Array;
  Array.Variable = Global.getName();
  const unsigned PerElement = F.Count / F.DefaultLength * F.getColumns();
  Array.Scale = PerElement;

  Value *Length = C.definition(F.SpecLength).Value.Leaves[0];
  Value *Product = Length;
  uint64_t N = 0;
  if (match(Length, m_c_Add(m_Value(Product), m_ConstantInt(N))) &&
      N < F.DefaultLength)
    Array.Extra = N * PerElement;
  else
    Product = Length;

  SmallVector<Value *> Factors = {Product};
  for (unsigned Step = 0; !Factors.empty(); ++Step) {
    Value *Factor = Factors.pop_back_val(), *X, *Y;
    if (const auto *Constant = dyn_cast<SpecConstantOp>(Factor))
      Array.Constants.push_back(Constant->getConstant());
    else if (match(Factor, m_ConstantInt(N)))
      Array.Scale *= N;
    else if (Step < MaxLengthFactors &&
             match(Factor, m_Mul(m_Value(X), m_Value(Y))))
      Factors.append({Y, X});
    else
      return C.fail(
          unsupported("the length %{0} is not supported: it must be a product "
                      "of constants, plus a fixed number"),
          F.SpecLength);
  }
  C.IF.SpecializedArrays.push_back(std::move(Array));
}

Value *LocalVariable::createMemory(const Field &F) {
  Type *T = F.getMemoryType();
  if (!F.Initial.empty()) {
    Constant *Content = T->isArrayTy()
                            ? ConstantArray::get(cast<ArrayType>(T), F.Initial)
                            : F.Initial[0];
    const std::string Name = C.globalName(Var.Result);
    return IsTable ? C.B.createTable(Content, Name)
                   : C.B.createGlobal(T, PrivateSpace, Name, Content);
  }
  if (!IsShared && !F.SpecLength) {
    BasicBlock &Entry = C.B.GetInsertBlock()->getParent()->getEntryBlock();
    return new AllocaInst(T, PrivateSpace, "", Entry.begin());
  }
  GlobalVariable *Global = C.B.createGlobal(
      T, IsShared ? WorkgroupSpace : PrivateSpace, C.globalName(Var.Result));
  if (F.SpecLength) {
    // LLVM must not rely on the default length.
    Global->setLinkage(GlobalValue::ExternalLinkage);
    Global->setInitializer(nullptr);
    specialize(F, *Global);
  }
  return Global;
}

unsigned LocalVariable::getRegister(const AccessPath &P) {
  const Field &F = Fields[P.Field];
  if (const auto *Element = dyn_cast<ConstantInt>(orZero(P.Element)))
    return F.Register + Element->getZExtValue();
  C.fail("a pointer is used before it is defined");
  return F.Register;
}

/// The index in the field's memory.
Value *LocalVariable::getSlot(const AccessPath &P) {
  return orZero(combine(P.Element, Fields[P.Field].getColumns(), P.Column));
}

Value *LocalVariable::getPointer(const AccessPath &P, Value *Slot) {
  Field &F = Fields[P.Field];
  if (!F.Memory)
    F.Memory = createMemory(F);
  if (!F.IsArray && !F.isMatrix())
    return F.Memory;
  return C.B.CreateGEP(F.getSlotType(), F.Memory, Slot);
}

Value *LocalVariable::getScalarPointer(const AccessPath &P) {
  Value *Pointer = getPointer(P, getSlot(P));
  return P.Component ? C.B.CreateGEP(P.Type->IR, Pointer, P.Component)
                     : Pointer;
}

/// LLVM makes poison of a load past the end, and of one from memory that was
/// never written. A branch on poison would be deleted with all that follows it.
Value *LocalVariable::loadSlot(const Field &F, Value *Pointer) {
  Value *V = C.B.CreateLoad(F.getSlotType(), Pointer);
  return IsShared ? V : C.B.CreateFreeze(V);
}

Value *LocalVariable::readColumn(Value *Matrix, Value *Index) {
  if (const auto *Known = dyn_cast<ConstantInt>(Index))
    return C.B.CreateExtractValue(Matrix, Known->getZExtValue());
  Value *Chosen = C.B.CreateExtractValue(Matrix, 0);
  for (unsigned I = 1; I != Matrix->getType()->getArrayNumElements(); ++I) {
    Value *IsIt = C.B.CreateICmpEQ(Index, C.B.getIndex(I));
    Chosen = C.B.CreateSelect(IsIt, C.B.CreateExtractValue(Matrix, I), Chosen);
  }
  return Chosen;
}

Value *LocalVariable::writeColumn(Value *Matrix, Value *V, Value *Index) {
  if (const auto *Known = dyn_cast<ConstantInt>(Index))
    return C.B.CreateInsertValue(Matrix, V, Known->getZExtValue());
  SmallVector<Value *, 4> Columns;
  for (unsigned I = 0; I != Matrix->getType()->getArrayNumElements(); ++I) {
    Value *IsIt = C.B.CreateICmpEQ(Index, C.B.getIndex(I));
    Columns.push_back(
        C.B.CreateSelect(IsIt, V, C.B.CreateExtractValue(Matrix, I)));
  }
  return createMatrix(C, Columns);
}

Value *LocalVariable::loadLeaf(const AccessPath &P) {
  const Field &F = Fields[P.Field];
  Value *V;
  if (F.Register != Unassigned) {
    V = C.Regs.read(getRegister(P), F.Leaf->IR);
    if (P.Column)
      V = readColumn(V, P.Column);
  } else if (P.Type->Kind == TypeKind::Matrix) {
    return loadColumns(P);
  } else {
    Value *Slot = getSlot(P);
    const auto *Known = dyn_cast<ConstantInt>(Slot);
    if (IsTable && Known)
      V = F.Initial[Known->getZExtValue()];
    else
      V = loadSlot(F, getPointer(P, Slot));
  }
  return P.Component ? extractComponent(C, V, P.Component) : V;
}

void LocalVariable::storeLeaf(const AccessPath &P, Value *V) {
  Field &F = Fields[P.Field];
  if (F.Register != Unassigned) {
    const unsigned Register = getRegister(P);
    Value *Old =
        P.Column || P.Component ? C.Regs.read(Register, F.Leaf->IR) : nullptr;
    if (P.Component)
      V = insertComponent(C, P.Column ? readColumn(Old, P.Column) : Old, V,
                          P.Component);
    return C.Regs.write(Register, P.Column ? writeColumn(Old, V, P.Column) : V);
  }
  if (P.Type->Kind == TypeKind::Matrix)
    return storeColumns(P, V);
  if (IsCollecting)
    return F.Initial.push_back(cast<Constant>(V));
  if (IsTable)
    return;
  // Another invocation may be writing the vector's other components.
  if (IsShared) {
    C.B.CreateStore(V, getScalarPointer(P));
    return;
  }
  Value *Pointer = getPointer(P, getSlot(P));
  if (P.Component)
    V = insertComponent(C, loadSlot(F, Pointer), V, P.Component);
  C.B.CreateStore(V, Pointer);
}

Value *LocalVariable::atomic(const AccessPath &P, const AtomicAccess &Access) {
  if (!IsShared)
    return Variable::atomic(P, Access);
  return C.createOp(OpCode::SharedAtomic, P.Type->IR,
                    {getScalarPointer(P), C.immediate(Access.Kind),
                     Access.Value, Access.Expected});
}

AccessPath spirv::declareLocal(Context &C, const ParsedInstruction &Var,
                               const TypeInfo &T) {
  if (T.IsOpaque)
    C.fail(unsupported(
        "a variable that holds a descriptor or a pointer is not supported"));
  else if (T.NumLeaves >= MaxTypeSize)
    C.fail(pastLimit("the variable is past the limit of {0} elements"),
           MaxTypeSize);
  else if (getStorageClass(Var) == StorageClass::Workgroup &&
           C.decorations(T.Declaration->Result).Block)
    C.fail(unsupported(
        "workgroup memory with an explicit layout is not supported"));
  if (C.failed())
    return {nullptr, &T};

  const AccessPath *Earlier = C.definition(Var).Value.Where;
  Variable &Root = Earlier ? *Earlier->Root : C.create<LocalVariable>(Var, T);
  if (!C.failed())
    static_cast<LocalVariable &>(Root).start();
  return {&Root, &T};
}
