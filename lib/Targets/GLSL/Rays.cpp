//===- Rays.cpp - Writes ray tracing operations ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ray pipelines and ray queries, which only Vulkan has.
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

const Expr *FunctionWriter::getQuery(const QueryOp &Query) {
  StringRef &Name = Queries[{Query.getId(), Query.getCount()}];
  if (Name.empty())
    Name = C.Names.claim("query");
  if (Query.getCount() <= 1)
    return B.name(Name);
  const Expr *Index = get(Query.getIndex());
  return C.element(B.name(Name), Index, Query.getCount());
}

void FunctionWriter::declareQueries(raw_ostream &OS) {
  for (const auto &[Key, Name] : Queries) {
    OS << "rayQueryEXT " << Name;
    if (const unsigned Count = Key.second; Count > 1)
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
    return getQuery(cast<QueryOp>(Call));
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
    else
      Args.push_back(V->getType()->isIntegerTy() ? getInteger(V, false)
                                                 : get(V));
  }
  return B.effect(getSpelling(Info.Code), getExprType(Call.getType(), false),
                  Args);
}
