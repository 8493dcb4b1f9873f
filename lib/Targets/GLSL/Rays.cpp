//===- Rays.cpp - Writes ray tracing operations ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the operations of ray tracing pipelines, ray queries and hit objects,
/// which only Vulkan has.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

namespace {

struct PropertyInfo {
  /// Between `rayQueryGet` and `EXT`.
  const char *Name;
  bool Signed;
};

} // namespace

/// In the order of RayProperty.
static constexpr PropertyInfo Properties[] = {
    {"RayTMin", false},
    {"RayFlags", false},
    {"WorldRayOrigin", false},
    {"WorldRayDirection", false},
    {"IntersectionCandidateAABBOpaque", false},
    {"IntersectionType", false},
    {"IntersectionT", false},
    {"IntersectionInstanceCustomIndex", true},
    {"IntersectionInstanceId", true},
    {"IntersectionInstanceShaderBindingTableRecordOffset", false},
    {"IntersectionGeometryIndex", true},
    {"IntersectionPrimitiveIndex", true},
    {"IntersectionBarycentrics", false},
    {"IntersectionFrontFace", false},
    {"IntersectionObjectRayDirection", false},
    {"IntersectionObjectRayOrigin", false},
    {"IntersectionObjectToWorld", false},
    {"IntersectionWorldToObject", false},
};
static_assert(std::size(Properties) == NumCases<RayProperty>);

/// In the order of HitProperty, between `hitObject` and `EXT`.
static constexpr PropertyInfo HitProperties[] = {
    {"IsEmpty", false},
    {"IsHit", false},
    {"IsMiss", false},
    {"GetRayFlags", false},
    {"GetRayTMin", false},
    {"GetRayTMax", false},
    {"GetWorldRayOrigin", false},
    {"GetWorldRayDirection", false},
    {"GetShaderBindingTableRecordIndex", false},
    {"GetShaderRecordBufferHandle", false},
    {"GetObjectRayOrigin", false},
    {"GetObjectRayDirection", false},
    {"GetObjectToWorld", false},
    {"GetWorldToObject", false},
    {"GetGeometryIndex", true},
    {"GetInstanceId", true},
    {"GetInstanceCustomIndex", true},
    {"GetPrimitiveIndex", true},
    {"GetHitKind", false},
};
static_assert(std::size(HitProperties) == NumCases<HitProperty>);

/// \p Query may be a `hit.object` too, which has the same operands.
const Expr *FunctionWriter::getQuery(const QueryOp &Query) {
  const OpCode Code = getOpCode(&Query);
  StringRef &Name = Queries[{Code, Query.getId(), Query.getCount()}];
  if (Name.empty())
    Name = C.Names.claim(Code == OpCode::HitObject ? "hit" : "query");
  if (Query.getCount() <= 1)
    return B.name(Name);
  const Expr *Index = get(Query.getIndex());
  return C.element(B.name(Name), Index, Query.getCount());
}

void FunctionWriter::declareQueries(raw_ostream &OS) {
  for (const auto &[Key, Name] : Queries) {
    const auto [Code, Id, Count] = Key;
    OS << (Code == OpCode::HitObject ? "hitObjectEXT " : "rayQueryEXT ")
       << Name;
    if (Count > 1)
      OS << '[' << Count << ']';
    OS << ";\n";
  }
}

const Expr *FunctionWriter::buildQueryGet(const QueryGetOp &Get) {
  const PropertyInfo &Property = Properties[unsigned(Get.getProperty())];
  Arguments Args = {get(Get.getQuery())};
  if (Get.getProperty() >= RayProperty::Type)
    Args.push_back(B.literal(ScalarType::Bool, Get.getCommitted()));
  return B.call(B.save(Twine("rayQueryGet") + Property.Name + "EXT"),
                getExprType(Get.getType(), Property.Signed), Args);
}

const Expr *FunctionWriter::buildRayOp(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  switch (Info.Code) {
  case OpCode::Query:
  case OpCode::HitObject:
    return getQuery(static_cast<const QueryOp &>(Call));
  case OpCode::HitGet: {
    const auto &Get = cast<HitGetOp>(Call);
    const PropertyInfo &Property = HitProperties[unsigned(Get.getProperty())];
    return B.call(B.save(Twine("hitObject") + Property.Name + "EXT"),
                  getExprType(Get.getType(), Property.Signed),
                  get(Get.getObject()));
  }
  case OpCode::QueryGet:
    return buildQueryGet(cast<QueryGetOp>(Call));
  case OpCode::RayTMax:
    return B.name("gl_RayTmaxEXT");
  case OpCode::IgnoreHit:
    Body.jump(Stmt::Exit, B.name("ignoreIntersectionEXT"));
    return nullptr;
  case OpCode::AcceptHit:
    Body.jump(Stmt::Exit, B.name("terminateRayEXT"));
    return nullptr;
  default:
    break;
  }

  Arguments Args;
  for (const Value *V : Call.args()) {
    if (isa<HandleOp>(V))
      Args.push_back(getResource(V, ResourceTable::Read));
    else if (isa<SceneAtOp>(V))
      Args.push_back(B.call("accelerationStructureEXT", {}, get(V)));
    else if (V->getType()->isPointerTy())
      Args.push_back(getPayloadLocation(V));
    else if (!isa<ConstantTokenNone>(V))
      Args.push_back(V->getType()->isIntegerTy() ? getInteger(V, false)
                                                 : get(V));
  }
  return B.effect(getSpelling(Info.Code), getExprType(Call.getType(), false),
                  Args);
}
