//===- Lowering.h - The parts of the SPIR-V front end -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the steps of the SPIR-V lowering, and the function that lowers each
/// family of instructions.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_LOWERING_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_LOWERING_H

#include "Context.h"
#include "llvm/ADT/SetVector.h"

namespace shaderopt::spirv {

/// The instructions of SPV_EXT_replicated_composites, which older headers lack.
constexpr auto ConstantReplicate = spv::Op(4461);
constexpr auto SpecConstantReplicate = spv::Op(4462);
constexpr auto Replicate = spv::Op(4463);

/// The instructions before the first function that each entry point needs.
struct ModuleParts {
  SmallVector<const ParsedInstruction *, 1> EntryPoints;
  SmallVector<const ParsedInstruction *, 4> Modes;
  /// The specialization constants and what is computed from them, in order.
  SmallVector<const ParsedInstruction *, 0> SpecConstants;
  /// The global variables that have an initializer, but for outputs.
  SmallVector<const ParsedInstruction *, 0> Initialized;
  /// The constant that is decorated as the WorkgroupSize, or 0.
  uint32_t WorkgroupSize = 0;
  /// The modes of the entry points so far that the interface holds, and the
  /// rest.
  llvm::SmallSetVector<const ParsedInstruction *, 4> KnownModes, OtherModes;
  /// What says how the module was made: its OpSource and the like.
  SmallVector<const ParsedInstruction *, 2> Sources;
};

/// Applies the options for specialization constants to \p Input.
Error specialize(Binary &Input, const Options &Opts);

/// Reads all that comes before the first function. Specialization constants
/// stand at their defaults, which give arrays their lengths.
ModuleParts readDeclarations(Context &C);

/// Computes the specialization constants again at the builder's insertion
/// point, this time so that the host can set them.
void lowerSpecConstants(Context &C, const ModuleParts &Parts);

/// Lets what is computed from specialization constants stay a constant.
void keepDerivedConstants(Context &C, const ModuleParts &Parts);

/// Finds out how each variable is indexed and written, anywhere in the module.
void surveyVariables(Context &C);

/// Whether the current instruction only writes a variable that nothing reads.
bool isDeadStore(Context &C);

/// The memory operands of an access that other invocations take part in.
inline constexpr uint32_t SharedAccess =
    uint32_t(spv::MemoryAccessMask::Volatile) |
    uint32_t(spv::MemoryAccessMask::NonPrivatePointer);
/// Where the memory operands of the source start among the operands of an
/// OpCopyMemory. A single mask serves both pointers.
unsigned findSourceMask(ArrayRef<uint32_t> Words);

/// The stage of an OpEntryPoint, unless the IR has none for it.
std::optional<Stage> findStage(const ParsedInstruction &EntryPoint);

/// Gives the interface the execution modes of \p Function.
void readModes(Context &C, ModuleParts &Parts, uint32_t Function);

/// Lowers the body of an entry point, and inlines every call.
void lowerFunction(Context &C, uint32_t Function);

/// Each handles the current instruction if that is of its family, and returns
/// whether it is.
/// @{
bool declareType(Context &C);
bool lowerArithmetic(Context &C);
bool lowerComposite(Context &C);
bool lowerExtended(Context &C);
bool lowerImage(Context &C);
bool lowerMemory(Context &C);
bool lowerStageOp(Context &C);
bool lowerSynchronization(Context &C);
bool lowerWave(Context &C);
/// @}

/// Whether the current instruction only carries debug information.
bool isDebugInstruction(Context &C);
/// Lowers such an instruction of a function.
void lowerDebugInstruction(Context &C);
/// Whether any instruction of the module names a source line.
bool hasSourceLines(Context &C);

/// Whether the IR has an operation for this instruction on a ray query.
bool isKnownQuery(spv::Op Opcode);
std::optional<AtomicKind> findAtomicKind(spv::Op Opcode);
/// Whether the atomic instruction \p I is known to order no other access.
bool isRelaxedAtomic(Context &C, const ParsedInstruction &I);

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_LOWERING_H
