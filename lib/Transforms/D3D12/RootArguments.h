//===- RootArguments.h - The memory that holds root arguments ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the push constants or a shader record, and reads from them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_D3D12_ROOTARGUMENTS_H
#define SHADEROPT_LIB_TRANSFORMS_D3D12_ROOTARGUMENTS_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Transforms/D3D12/RootSignature.h"

namespace shaderopt {

/// The arguments of one root signature. The resource is declared on first use.
class RootArguments {
public:
  RootArguments(const RootSignature &Signature, StringRef Name, Interface &IF)
      : Signature(Signature), Name(Name), IF(IF) {}

  /// The heap index at which the table \p Parameter starts.
  llvm::Value *loadTableStart(ShaderBuilder &B, unsigned Parameter);
  /// The `i64` of the root descriptor \p Parameter.
  llvm::Value *loadAddress(ShaderBuilder &B, unsigned Parameter);
  /// What \p Load would read from a buffer that holds the root constants
  /// \p Parameter. Past their end, that is 0 or one of them.
  llvm::Value *loadConstants(ShaderBuilder &B, unsigned Parameter,
                             const BufferLoadOp &Load);

  const RootSignature &Signature;
  const StringRef Name;

private:
  void declare();
  llvm::Value *loadWord(ShaderBuilder &B, unsigned Parameter,
                        llvm::Value *Word);
  llvm::Value *loadScalar(ShaderBuilder &B, unsigned Parameter, llvm::Type *Ty,
                          llvm::Value *Byte);

  Interface &IF;
  unsigned Index = Unassigned;
};

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_D3D12_ROOTARGUMENTS_H
