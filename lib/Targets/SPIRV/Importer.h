//===- Importer.h - Copies from another module ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Copies the declarations of a parsed module into the one that is being
/// written, each when it is first needed, with its names and decorations.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_IMPORTER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_IMPORTER_H

#include "ModuleBuilder.h"
#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt::spirv::writer {

class Importer {
public:
  /// Declares the capabilities, extensions and memory model of \p Source.
  Importer(ModuleBuilder &W, const Binary &Source);

  const Binary &Source;
  /// A set and a binding for variables, in place of those that they have.
  llvm::SmallDenseMap<uint32_t, std::pair<unsigned, unsigned>, 8> Bindings;

  /// The instruction that defines \p Old. If there is none, writing fails.
  const ParsedInstruction &get(uint32_t Old);
  /// The type of the part \p Index of the type \p Old, or its pointee.
  uint32_t getPart(uint32_t Old, unsigned Index = 0);
  /// The storage class that the variable \p Old has in the output.
  spv::StorageClass getClass(uint32_t Old);

  /// The id that the declaration \p Old has in the output.
  Id import(uint32_t Old);
  /// Says that \p Old, which is no declaration, has become \p New.
  void map(uint32_t Old, Id New) { Ids[Source.indexOf(get(Old))] = New; }

  /// The operands of \p I after its result, with each id that \p Map gives.
  OperandList translate(const ParsedInstruction &I,
                        llvm::function_ref<Id(uint32_t)> Map);
  OperandList translate(const ParsedInstruction &I) {
    return translate(I, [this](uint32_t Old) { return import(Old); });
  }
  bool hasAnnotations(uint32_t Old) const { return Annotations.contains(Old); }
  /// Gives \p New the names and decorations of \p Old.
  void annotate(uint32_t Old, Id New);
  /// Copies the instructions that describe the module's source, such as
  /// OpSource.
  void copySources();

private:
  Id declare(const ParsedInstruction &I);
  Id declareVariable(const ParsedInstruction &I);
  std::optional<uint32_t> findDecoration(uint32_t Old,
                                         spv::Decoration Kind) const;

  ModuleBuilder &W;
  /// By the index of the instruction.
  SmallVector<Id, 0> Ids;
  llvm::DenseMap<uint32_t, SmallVector<const ParsedInstruction *, 2>>
      Annotations;
  /// The types that have an OpTypeForwardPointer, and those of them that are
  /// still to be defined.
  SmallVector<uint32_t, 0> Forward, Undefined;
  unsigned Depth = 0;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_IMPORTER_H
