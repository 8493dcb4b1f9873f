//===- VariableWriter.h -----------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares `alloca`s and globals, and writes the accesses to them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_VARIABLEWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_VARIABLEWRITER_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

class VariableWriter {
public:
  explicit VariableWriter(WriterContext &W) : W(W) {}

  /// Declares a local variable. Its OpVariable goes to the start of the
  /// function.
  void declare(const llvm::AllocaInst &Alloca);

  Id write(const llvm::LoadInst &Load);
  void write(const llvm::StoreInst &Store);
  Id write(const SharedAtomicOp &Atomic);

  /// The whole variable that a payload operand names.
  Id getPayload(const llvm::Value *Pointer);
  Id getQuery(const llvm::Value *Handle);

private:
  Id getVariableType(const llvm::Value &Variable);
  Id getInitialValue(const llvm::GlobalVariable &Global, Id Type);
  Id getVariable(const llvm::Value &Variable);
  /// The pointer for an access of type \p T by \p Access.
  Id getElement(const llvm::Value *Pointer, llvm::Type *T,
                const llvm::Instruction &Access);

  WriterContext &W;
  llvm::DenseMap<const llvm::Value *, Id> Variables;
  /// By number and length.
  llvm::DenseMap<std::tuple<const llvm::Type *, unsigned, unsigned>, Id>
      Queries;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_VARIABLEWRITER_H
