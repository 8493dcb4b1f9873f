//===- ApplyRootSignature.h -------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-root-signature, which replaces Direct3D 12 registers with
/// what the root signatures bind to them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_D3D12_APPLYROOTSIGNATURE_H
#define SHADEROPT_TRANSFORMS_D3D12_APPLYROOTSIGNATURE_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/D3D12/RootSignature.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces each Direct3D register by what the root signatures give for it: an
/// element of a descriptor heap, push constants or a part of the shader record,
/// a device address, or a static sampler. Bindings depend on the signatures
/// alone, so all shaders that have them share one pipeline layout.
///
/// If `t3` is the fourth descriptor of the table in root parameter 0,
///
///     %t = call @llvm.shader.handle(t3, 0, false)
///
/// becomes
///
///     %start = call i32 @llvm.shader.buffer.load(%root_arguments, 0, 0, 0)
///     %i = add i32 %start, 3
///     %t = call @llvm.shader.handle(heap, %i, false)
///
/// Ensures:  only the handles of static samplers still name a register. Heaps
///           and static samplers have their bindings.
/// Refuses:  a register that the signatures lack, or have twice; a root
///           descriptor for a resource that needs texels, a counter or a size.
class ApplyRootSignaturePass
    : public llvm::PassInfoMixin<ApplyRootSignaturePass> {
public:
  explicit ApplyRootSignaturePass(RootSignatures Signatures)
      : Signatures(std::move(Signatures)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;
  static constexpr LegalSet Requires = {Legal::Calls, Legal::Handles};

private:
  RootSignatures Signatures;
};

/// Reads signatures that are separated by `;`, each as its words in decimal,
/// separated by `.`.
Expected<RootSignatures> parseRootSignatures(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_D3D12_APPLYROOTSIGNATURE_H
