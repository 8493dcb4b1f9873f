//===- Descriptors.h - Variables that are bound -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the base class of the variables that are bound to descriptors:
/// buffers, images, samplers and acceleration structures.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_DESCRIPTORS_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_DESCRIPTORS_H

#include "Variable.h"

namespace shaderopt::spirv {

/// A descriptor, or an array of them.
class BoundVariable : public Variable {
public:
  using Variable::Variable;

  /// Completes \p R from the variable's name, binding and arrays, and adds it
  /// to the interface. Returns the access path of the whole variable.
  AccessPath bind(const ParsedInstruction &Var, const TypeInfo &T, Resource R);

  llvm::Value *handle(const AccessPath &P) override;
  llvm::Value *atomic(const AccessPath &P, const AtomicAccess &Access) override;
  Resource *resource() override { return &C.IF.Resources[Index]; }

private:
  unsigned Index = 0;
  /// The handle of a descriptor that is no array, at the start of a function.
  llvm::Instruction *Handle = nullptr;
};

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_DESCRIPTORS_H
