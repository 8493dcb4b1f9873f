//===- ApplyRootSignature.h -------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-root-signature.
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
/// Ensures:  no handle names a register, but that of a static sampler. Heaps
///           and static samplers have their bindings.
/// Refuses:  a register that the signatures lack, or have twice; a root
///           descriptor for what needs a real one.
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
