//===- HitObjects.h - Hit objects in SPIR-V ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Spells the operations on hit objects with SPV_EXT_shader_invocation_reorder.
/// Older SPIRV-Headers lack its names, so they are numbers here.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_HITOBJECTS_H
#define SHADEROPT_LIB_TARGETS_SPIRV_HITOBJECTS_H

#include "shaderopt/IR/Ops.h"
#include "shaderopt/SPIRV/Grammar.h"

namespace shaderopt::spirv::writer {

inline constexpr auto OpTypeHitObject = spv::Op(5313);
inline constexpr auto HitObjectAttributeClass = spv::StorageClass(5411);

/// The instruction for \p Call, which takes its operands but the immediate
/// ones; OpNop if it is no operation on a hit object.
spv::Op getHitObjectOpcode(const ShaderOp &Call, OpCode Code);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_HITOBJECTS_H
