//===- RayOperations.cpp - DXIL's ray tracing -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXIL's operations for ray tracing pipelines, ray queries and hit
/// objects.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "shaderopt/IR/HitObjects.h"

using namespace llvm;

namespace shaderopt::dxil {

constexpr unsigned NumAxes = 3;

namespace {

struct Ray {
  Value *Origin, *TMin, *Direction, *TMax;

  Ray(const Call &C, unsigned First)
      : Origin(C.B.createVector(C.slice(First, NumAxes))),
        TMin(C[First + NumAxes]),
        Direction(C.B.createVector(C.slice(First + NumAxes + 1, NumAxes))),
        TMax(C[First + 2 * NumAxes + 1]) {}
};

} // namespace

static Value *getScene(const Call &C, unsigned N) {
  const Resource &R = C.L.Resources.get(C.handle(N));
  if (R.Descriptor != Descriptor::AccelerationStructure)
    return C.L.fail(R.getSlot() + " is not an acceleration structure");
  return C.handle(N).V;
}

/// Runs \p Invoke on a variable in \p Space that holds the last operand's data.
static Value *passPayload(const Call &C, AddressSpace Space,
                          function_ref<Value *(Value *)> Invoke) {
  Lowering &L = C.L;
  Value *Data = C[C.size() - 1];
  const unsigned From = Data->getType()->getPointerAddressSpace();
  if (isa<GlobalVariable>(Data) &&
      ((Space == RayPayloadSpace && From == IncomingRayPayloadSpace) ||
       (Space == CallableDataSpace && From == IncomingCallableDataSpace)))
    return Invoke(Data);

  // A shader has only one variable for hit attributes, whatever it reports.
  const bool IsShared = Space == HitAttributeSpace;
  constexpr uint64_t MaxAttributeSize = 32;
  const uint64_t Size = IsShared ? MaxAttributeSize : L.getObjectSize(Data);
  GlobalVariable *&Known = L.Payloads[{Space, Size}];
  if (!Known)
    Known = L.createPayload(Space, Size);
  GlobalVariable *Payload = Known;
  L.copyPayload(Payload, Data, /*Back=*/false);
  Value *Result = Invoke(Payload);
  if (!IsShared)
    L.copyPayload(Payload, Data, /*Back=*/true);
  return Result;
}

Value *lowerTraceRay(const Call &C) {
  enum Operand : uint8_t { Scene, Flags, Mask, Offset, Stride, Miss, First };
  Value *Target = getScene(C, Scene);
  if (!Target)
    return nullptr;
  const Ray R(C, First);
  return passPayload(C, RayPayloadSpace, [&](Value *Payload) {
    return C.B.createTraceRay(Target, C[Flags], C[Mask], C[Offset], C[Stride],
                              C[Miss], R.Origin, R.TMin, R.Direction, R.TMax,
                              Payload);
  });
}

Value *lowerCallShader(const Call &C) {
  return passPayload(C, CallableDataSpace, [&](Value *Data) {
    return C.B.createCallShader(C[0], Data);
  });
}

Value *lowerReportHit(const Call &C) {
  return passPayload(C, HitAttributeSpace,
                     [&](Value *) { return C.B.createReportHit(C[0], C[1]); });
}

Value *lowerEndHit(const Call &C) {
  lowerShaderOp(C);
  C.L.endInvocation();
  return nullptr;
}

// DXIL names a query by an `i32`, which may pass through phis and memory. Here
// it holds the query's number, and above that the flags of its type.
constexpr unsigned QueryNumberBits = 8;

static ArrayRef<const bc::Instruction *> getQueries(Lowering &L) {
  if (L.RayQueries.empty())
    for (const Operation Op :
         {Operation::AllocateRayQuery, Operation::AllocateRayQuery2})
      L.forEachCall(
          Op, [&](const bc::Instruction &I) { L.RayQueries.push_back(&I); });
  if (L.RayQueries.empty() || L.RayQueries.size() > 1 << QueryNumberBits)
    L.fail(ErrorKind::Limit, "the module has no ray query, or more than " +
                                 Twine(1 << QueryNumberBits));
  return L.RayQueries;
}

static Value *getQuery(const Call &C) {
  const unsigned Count = std::max<size_t>(getQueries(C.L).size(), 1);
  Value *Index = C.B.getIndex(0);
  if (Count > 1)
    Index = d3d::createClampedIndex(
        C.B, C.B.CreateAnd(C[0], maskTrailingOnes<unsigned>(QueryNumberBits)),
        Count);
  return C.B.createQuery(0, Count, Index);
}

Value *lowerAllocateQuery(const Call &C) {
  const ArrayRef<const bc::Instruction *> Queries = getQueries(C.L);
  return C.B.getInt32(C.constant(0) << QueryNumberBits |
                      (find(Queries, &C.I) - Queries.begin()));
}

Value *lowerStartQuery(const Call &C) {
  enum Operand : uint8_t { Query, Scene, Flags, Mask, First };
  Value *Target = getScene(C, Scene);
  if (!Target)
    return nullptr;
  Value *AllFlags =
      C.B.CreateOr(C.B.CreateLShr(C[Query], QueryNumberBits), C[Flags]);
  const Ray R(C, First);
  return C.B.createQueryStart(getQuery(C), Target, AllFlags, C[Mask], R.Origin,
                              R.TMin, R.Direction, R.TMax);
}

Value *lowerQuery(const Call &C) {
  SmallVector<Value *, 4> Operands = C.slice(0, C.size());
  Operands[0] = getQuery(C);
  return C.B.createOp(C.argument<OpCode>(), C.resultType(), Operands);
}

/// After the query, an operand selects a component; two select a matrix's row
/// and column.
static Value *getProperty(const Call &C, bool Committed) {
  constexpr unsigned Columns = 4;
  ShaderBuilder &B = C.B;
  const auto Property = C.argument<RayProperty>();
  const unsigned Width = C.size() == 1                           ? 1
                         : Property == RayProperty::Barycentrics ? 2
                                                                 : NumAxes;
  Type *Ty = withWidth(C.resultType(), Width);
  const bool IsMatrix = C.size() > 2;
  Value *V = B.createQueryGet(IsMatrix ? ArrayType::get(Ty, Columns) : Ty,
                              getQuery(C), Property, Committed);
  if (IsMatrix)
    V = B.CreateExtractValue(V, C.constantBelow(2, Columns));
  if (Width > 1)
    V = B.createComponent(V, C.constantBelow(1, Width));
  return Property == RayProperty::CandidateIsOpaque ? B.CreateNot(V) : V;
}

Value *lowerCandidate(const Call &C) { return getProperty(C, false); }

Value *lowerCommitted(const Call &C) { return getProperty(C, true); }

Value *Call::hit(unsigned N) const {
  // Valid code never uses an undefined hit object, so any value will do.
  if (L.Source.Values[IDs[N]].Kind > bc::ValueKind::Zero) {
    if (const Slot S = L.getSlot(IDs[N]); S.Kind == Slot::HitObject)
      return S.V;
    L.fail("an operand is not a hit object");
  }
  return B.getIndex(0);
}

/// Makes the call's result a new hit object, and returns its handle.
static Value *returnHit(const Call &C, Value *From = nullptr) {
  Value *Hit = C.B.createHitNew(From);
  C.returnSlot({Slot::HitObject, false, 0, Hit});
  return createHitHandle(C.B, Hit);
}

Value *lowerHitTrace(const Call &C) {
  enum Operand : uint8_t { Scene, Flags, Mask, Offset, Stride, Miss, First };
  Value *Target = getScene(C, Scene);
  if (!Target)
    return nullptr;
  const Ray R(C, First);
  passPayload(C, RayPayloadSpace, [&](Value *Payload) {
    return C.B.createHitTrace(returnHit(C), Target, C[Flags], C[Mask],
                              C[Offset], C[Stride], C[Miss], R.Origin, R.TMin,
                              R.Direction, R.TMax, Payload);
  });
  return nullptr;
}

Value *lowerHitFromQuery(const Call &C) {
  // A triangle's attributes are its two barycentrics.
  Type *Barycentrics = withWidth(C.B.getFloatTy(), 2);
  GlobalVariable *Attributes =
      C.L.createPayload(HitObjectAttributeSpace, 2 * sizeof(float));
  Value *Query = getQuery(C);
  C.B.CreateStore(C.B.createQueryGet(Barycentrics, Query,
                                     RayProperty::Barycentrics,
                                     /*Committed=*/true),
                  Attributes);
  C.B.createHitFromQuery(returnHit(C), Query, C.B.getIndex(0), Attributes);
  return nullptr;
}

Value *lowerHitMiss(const Call &C) {
  enum Operand : uint8_t { Flags, Miss, First };
  const Ray R(C, First);
  C.B.createHitMiss(returnHit(C), C[Flags], C[Miss], R.Origin, R.TMin,
                    R.Direction, R.TMax);
  return nullptr;
}

Value *lowerHitEmpty(const Call &C) {
  C.B.createHitEmpty(returnHit(C));
  return nullptr;
}

Value *lowerHitSetRecord(const Call &C) {
  C.B.createHitSetRecord(returnHit(C, C.hit(0)), C[1]);
  return nullptr;
}

Value *lowerHitInvoke(const Call &C) {
  return passPayload(C, RayPayloadSpace, [&](Value *Payload) {
    return C.B.createHitInvoke(createHitHandle(C.B, C.hit(0)), Payload);
  });
}

Value *lowerHitAttributes(const Call &C) {
  return passPayload(C, HitObjectAttributeSpace, [&](Value *Attributes) {
    return C.B.createHitAttributes(createHitHandle(C.B, C.hit(0)), Attributes);
  });
}

Value *lowerHitConstant(const Call &C) {
  return C.B.createHitConstant(createHitHandle(C.B, C.hit(0)), C[1]);
}

/// After the object, an operand selects a component; two select a matrix's row
/// and column.
Value *lowerHitProperty(const Call &C) {
  const unsigned Row = C.size() > 1 ? C.constantBelow(1, NumAxes) : 0;
  const unsigned Column = C.size() > 2 ? C.constantBelow(2, NumAxes + 1) : 0;
  return createHitProperty(C.B, C.hit(0), C.argument<HitProperty>(), Row,
                           Column);
}

Value *lowerReorder(const Call &C) {
  return C.B.createReorder(createHitHandle(C.B, C.hit(0)), C[1], C[2]);
}

} // namespace shaderopt::dxil
