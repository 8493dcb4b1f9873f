//===- VariableWriter.cpp - Private and shared variables in SPIR-V --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares private and shared variables in SPIR-V, and writes the accesses to
/// them.
///
//===----------------------------------------------------------------------===//

#include "VariableWriter.h"
#include "HitObjects.h"
#include "shaderopt/IR/Variables.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv::writer;
using spv::Op;
using spv::StorageClass;

static StorageClass getClass(const Value &Variable) {
  if (isa<AllocaInst>(Variable))
    return StorageClass::Function;
  switch (Variable.getType()->getPointerAddressSpace()) {
  case WorkgroupSpace:
    return StorageClass::Workgroup;
  case TaskPayloadSpace:
    return StorageClass::TaskPayloadWorkgroupEXT;
  case RayPayloadSpace:
    return StorageClass::RayPayloadKHR;
  case IncomingRayPayloadSpace:
    return StorageClass::IncomingRayPayloadKHR;
  case HitAttributeSpace:
    return StorageClass::HitAttributeKHR;
  case CallableDataSpace:
    return StorageClass::CallableDataKHR;
  case IncomingCallableDataSpace:
    return StorageClass::IncomingCallableDataKHR;
  case HitObjectAttributeSpace:
    return HitObjectAttributeClass;
  default:
    return StorageClass::Private;
  }
}

static bool hasMemory(Stage S, unsigned Space) {
  auto In = [S](std::initializer_list<Stage> Stages) {
    return is_contained(Stages, S);
  };
  switch (Space) {
  case PrivateSpace:
    return true;
  case WorkgroupSpace:
    return hasWorkgroup(S);
  case TaskPayloadSpace:
    return In({Stage::Amplification, Stage::Mesh});
  case RayPayloadSpace:
  case HitObjectAttributeSpace:
    return In({Stage::RayGeneration, Stage::ClosestHit, Stage::Miss});
  case IncomingRayPayloadSpace:
    return In({Stage::AnyHit, Stage::ClosestHit, Stage::Miss});
  case HitAttributeSpace:
    return In({Stage::Intersection, Stage::AnyHit, Stage::ClosestHit});
  case CallableDataSpace:
    return In({Stage::RayGeneration, Stage::ClosestHit, Stage::Miss,
               Stage::Callable});
  case IncomingCallableDataSpace:
    return S == Stage::Callable;
  default:
    return false;
  }
}

Id VariableWriter::getVariableType(const Value &Variable) {
  Type *T = shaderopt::getVariableType(&Variable);
  if (!T || !isLegalVariableType(T) ||
      (T->isArrayTy() && !isUInt<31>(T->getArrayNumElements())))
    return W.refuse(Variable);
  if (!T->isArrayTy())
    return W.getType(T);
  const Id Element = W.getType(T->getArrayElementType());
  const auto Specialized = find_if(W.IF.SpecializedArrays, [&](const auto &A) {
    return isa<GlobalVariable>(Variable) && A.Variable == Variable.getName();
  });
  if (Specialized == W.IF.SpecializedArrays.end())
    return W.getArrayType(Element, T->getArrayNumElements());

  Id Length = Id::None;
  auto Combine = [&](Op Opcode, Id Other) {
    Length = Length == Id::None
                 ? Other
                 : W.getConstant(Op::OpSpecConstantOp, W.getIntType(32),
                                 {Literal{uint32_t(Opcode)}, Length, Other});
  };
  for (unsigned Constant : Specialized->Constants)
    Combine(Op::OpIMul, W.getSpecConstant(Constant));
  if (Specialized->Scale != 1 || Length == Id::None)
    Combine(Op::OpIMul, W.getUInt(Specialized->Scale));
  if (Specialized->Extra)
    Combine(Op::OpIAdd, W.getUInt(Specialized->Extra));
  return W.getType(Op::OpTypeArray, {Element, Length});
}

void VariableWriter::declare(const AllocaInst &Alloca) {
  constexpr StorageClass Class = StorageClass::Function;
  const Id Pointer = W.getPointerType(Class, getVariableType(Alloca));
  W.append(ModuleBuilder::Locals, Op::OpVariable,
           {Pointer, Variables[&Alloca] = W.createId(), Class});
}

Id VariableWriter::getInitialValue(const GlobalVariable &Global, Id Type) {
  if (!Global.hasInitializer() || isa<UndefValue>(Global.getInitializer()))
    return Id::None;
  if (Global.getAddressSpace() != PrivateSpace)
    return W.fail("the shared variable '" + Global.getName() +
                  "' cannot have an initial value");
  const Constant *Initial = Global.getInitializer();
  if (!Initial->getType()->isArrayTy())
    return W.get(Initial);
  if (Initial->isNullValue() || W.hasFailed())
    return W.getConstant(Op::OpConstantNull, Type);
  OperandList Elements;
  for (unsigned I = 0; const Constant *C = Initial->getAggregateElement(I); ++I)
    Elements.push_back(W.get(C));
  return W.getConstant(Op::OpConstantComposite, Type, Elements);
}

Id VariableWriter::getVariable(const Value &Variable) {
  const auto *Global = dyn_cast<GlobalVariable>(&Variable);
  Id Result = Variables.lookup(&Variable);
  if (!Global)
    return Result != Id::None ? Result : W.refuse(Variable);
  if (!hasMemory(W.Stage, Global->getAddressSpace()))
    return W.fail("a " + getEnumName(W.Stage) + " shader cannot reach '" +
                  Global->getName() + "' in address space " +
                  Twine(Global->getAddressSpace()));
  if (Result == Id::None) {
    const Id Type = getVariableType(*Global);
    Result = W.declareVariable(getClass(*Global), Type,
                               getInitialValue(*Global, Type));
    W.setName(Result, Global->getName());
    Variables[Global] = Result;
  }
  return W.use(Result, getClass(*Global));
}

Id VariableWriter::getElement(const Value *Pointer, Type *T,
                              const Instruction &Access) {
  const std::optional<VariableElement> Element =
      matchVariableElement(const_cast<Value *>(Pointer));
  if (!Element || Element->Type != T)
    return W.refuse(Access);
  const Id Variable = getVariable(*Element->Variable);
  if (!Element->Index)
    return Variable;
  const Id Type = W.getType(T);
  return W.emitAccessChain(getClass(*Element->Variable), Type, Variable,
                           {W.get(Element->Index)});
}

Id VariableWriter::write(const LoadInst &Load) {
  if (Load.isAtomic())
    return W.refuse(Load);
  const Id Pointer = getElement(Load.getPointerOperand(), Load.getType(), Load);
  return W.emit(Op::OpLoad, W.getType(Load.getType()), {Pointer});
}

void VariableWriter::write(const StoreInst &Store) {
  const unsigned Space = Store.getPointerAddressSpace();
  const bool ReadOnly =
      Space == HitAttributeSpace
          ? W.Stage != Stage::Intersection
          : Space == TaskPayloadSpace && W.Stage == Stage::Mesh;
  if (Store.isAtomic() || ReadOnly)
    W.refuse(Store);
  const Value *V = Store.getValueOperand();
  W.emitVoid(
      Op::OpStore,
      {getElement(Store.getPointerOperand(), V->getType(), Store), W.get(V)});
}

Id VariableWriter::write(const SharedAtomicOp &Atomic) {
  const Id Pointer = getElement(Atomic.getPointer(), Atomic.getType(), Atomic);
  return W.emitAtomic(
      {Pointer, W.getType(Atomic.getType()), spv::Scope::Workgroup},
      Atomic.getKind(), Atomic.getValue(), Atomic.getExpected());
}

Id VariableWriter::getPayload(const Value *Pointer) {
  return getVariable(*Pointer->stripPointerCasts());
}

Id VariableWriter::getQuery(const Value *Handle) {
  constexpr StorageClass Class = StorageClass::Private;
  if (!isa<QueryOp, HitObjectOp>(Handle))
    return W.refuse(*Handle);
  // The two operations have the same operands.
  const auto *Query = static_cast<const QueryOp *>(Handle);
  const unsigned Count = Query->getCount();
  const Id Type =
      W.getType(isa<QueryOp>(Handle) ? Op::OpTypeRayQueryKHR : OpTypeHitObject);
  Id &Variable = Queries[{Handle->getType(), Query->getId(), Count}];
  if (Variable == Id::None)
    Variable = W.declareVariable(
        Class, Count == 1 ? Type : W.getArrayType(Type, Count));
  W.use(Variable, Class);
  return Count == 1 ? Variable
                    : W.emitAccessChain(Class, Type, Variable,
                                        {W.get(Query->getIndex())});
}
