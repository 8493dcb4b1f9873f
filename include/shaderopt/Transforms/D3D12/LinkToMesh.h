//===- LinkToMesh.h - Fits a pixel shader to a mesh shader ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-link-to-mesh.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_D3D12_LINKTOMESH_H
#define SHADEROPT_TRANSFORMS_D3D12_LINKTOMESH_H

#include "shaderopt/IR/VaryingList.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Direct3D matches a pixel shader's inputs with a mesh shader's outputs by
/// their semantics, and only the mesh shader says which are per primitive.
///
/// Ensures:  each input with a semantic has the location, component, type and
///           rate of that output.
/// Refuses:  an input that the mesh shader lacks, or makes narrower; one that
///           is interpolated, but shares a location with an integer.
class LinkToMeshPass : public llvm::PassInfoMixin<LinkToMeshPass> {
public:
  explicit LinkToMeshPass(std::vector<Varying> MeshOutputs)
      : MeshOutputs(std::move(MeshOutputs)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;

private:
  std::vector<Varying> MeshOutputs;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_D3D12_LINKTOMESH_H
