//===- HitObjects.cpp - Hit objects in SPIR-V -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the opcode for each operation on a hit object.
///
//===----------------------------------------------------------------------===//

#include "HitObjects.h"
#include <iterator>

using namespace llvm;
using namespace shaderopt;

/// In the order of HitProperty.
static constexpr uint16_t PropertyOpcodes[] = {
    5350, // OpHitObjectIsEmptyEXT
    5351, // OpHitObjectIsHitEXT
    5352, // OpHitObjectIsMissEXT
    5308, // OpHitObjectGetRayFlagsEXT
    5347, // OpHitObjectGetRayTMinEXT
    5333, // OpHitObjectGetRayTMaxEXT
    5330, // OpHitObjectGetWorldRayOriginEXT
    5329, // OpHitObjectGetWorldRayDirectionEXT
    5348, // OpHitObjectGetShaderBindingTableRecordIndexEXT
    5349, // OpHitObjectGetShaderRecordBufferHandleEXT
    5327, // OpHitObjectGetObjectRayOriginEXT
    5328, // OpHitObjectGetObjectRayDirectionEXT
    5331, // OpHitObjectGetObjectToWorldEXT
    5332, // OpHitObjectGetWorldToObjectEXT
    5324, // OpHitObjectGetGeometryIndexEXT
    5325, // OpHitObjectGetInstanceIdEXT
    5326, // OpHitObjectGetInstanceCustomIndexEXT
    5323, // OpHitObjectGetPrimitiveIndexEXT
    5322, // OpHitObjectGetHitKindEXT
};
static_assert(std::size(PropertyOpcodes) == NumCases<HitProperty>);

static constexpr std::pair<OpCode, uint16_t> Opcodes[] = {
    {OpCode::HitTrace, 5316},     // OpHitObjectTraceRayEXT
    {OpCode::HitMiss, 5305},      // OpHitObjectRecordMissEXT
    {OpCode::HitEmpty, 5318},     // OpHitObjectRecordEmptyEXT
    {OpCode::HitFromQuery, 5304}, // OpHitObjectRecordFromQueryEXT
    {OpCode::HitSetRecord,
     5309},                    // OpHitObjectSetShaderBindingTableRecordIndexEXT
    {OpCode::HitInvoke, 5319}, // OpHitObjectExecuteShaderEXT
    {OpCode::HitAttributes, 5321}, // OpHitObjectGetAttributesEXT
};

spv::Op spirv::writer::getHitObjectOpcode(const ShaderOp &Call, OpCode Code) {
  constexpr auto ReorderWithHint = spv::Op(5314),
                 ReorderWithObject = spv::Op(5315);
  if (Code == OpCode::Reorder)
    return cast<ReorderOp>(Call).getObject() ? ReorderWithObject
                                             : ReorderWithHint;
  if (Code == OpCode::HitGet)
    return spv::Op(
        PropertyOpcodes[to_underlying(cast<HitGetOp>(Call).getProperty())]);
  for (const auto &[Own, Number] : Opcodes)
    if (Own == Code)
      return spv::Op(Number);
  return spv::Op::OpNop;
}
