//===- LinkTessellation.h - Moves tessellation modes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-link-tessellation, which copies the tessellation modes from
/// the hull shader to the domain shader, where GLSL declares them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LINKTESSELLATION_H
#define SHADEROPT_TRANSFORMS_OPENGL_LINKTESSELLATION_H

#include "shaderopt/IR/Interface.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

struct TessellationOptions {
  /// The modes of the hull shader, if that is known.
  std::optional<Modes> Hull;
  /// Whether the domain's origin is there, as in OpenGL, so that the winding is
  /// reversed.
  bool LowerLeft = false;
  /// Whether to guess the modes if the hull shader is not known.
  bool Unlinked = false;
};

/// Reads
/// `lower-left;unlinked;domain=quads;spacing=equal;winding=cw;point-mode`.
Expected<TessellationOptions> parseTessellationOptions(StringRef Parameters);

/// GLSL states all modes of the tessellator in the domain stage, but other
/// formats may state them in the hull stage.
///
/// With `spacing=equal;winding=ccw`:
///
///     before: !{!"stage", !"domain", ...}
///     after:  !{!"stage", !"domain", ..., !"spacing", !"equal",
///               !"winding", !"ccw"}
///
/// Ensures:  a domain shader has a spacing and a winding: its own, or else the
///           hull shader's, or else `equal` and `cw`.
/// Refuses:  a domain shader that lacks a mode, if the hull shader is not known
///           and `unlinked` is not given.
class LinkTessellationPass : public llvm::PassInfoMixin<LinkTessellationPass> {
public:
  explicit LinkTessellationPass(TessellationOptions Options)
      : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;

private:
  TessellationOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LINKTESSELLATION_H
