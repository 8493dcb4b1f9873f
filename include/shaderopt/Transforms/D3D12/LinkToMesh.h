//===- LinkToMesh.h - Fits a pixel shader to a mesh shader ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-link-to-mesh, which moves a pixel shader's inputs to the
/// locations where a mesh shader writes them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_D3D12_LINKTOMESH_H
#define SHADEROPT_TRANSFORMS_D3D12_LINKTOMESH_H

#include "shaderopt/IR/VaryingList.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Matches a pixel shader's inputs with a mesh shader's outputs by semantic, as
/// Direct3D does. Only the mesh shader says which of them are per primitive. If
/// it writes COLOR0 per primitive at location 3, the input changes so:
///
///     before: !{!"location", i32 0, ...}
///     after:  !{!"location", i32 3, !"rate", !"primitive", ...}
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
