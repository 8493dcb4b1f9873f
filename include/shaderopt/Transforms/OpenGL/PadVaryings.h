//===- PadVaryings.h - Widens locations -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-pad-varyings, which pads each location to four components,
/// so that OpenGL can link stages that match by semantic.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_PADVARYINGS_H
#define SHADEROPT_TRANSFORMS_OPENGL_PADVARYINGS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"
#include <map>

namespace shaderopt {

struct PaddingOptions {
  /// The most components that a geometry shader may declare in all its
  /// vertices.
  unsigned MaxGeometryOutputs = 1024;
  /// The locations that the stage before declares narrower, with their widths.
  std::map<unsigned, unsigned> InputWidths;
  /// Whether varyings without a semantic are padded too, since none can be
  /// declared as a part of a location.
  bool PadsAll = false;
};

/// OpenGL links two stages only if both give a location the same type, which
/// matching semantics do not guarantee. So each location that is matched by
/// semantic is declared as one vector of four.
///
///     before: !{!"components", i32 2, ...}
///     after:  !{!"components", i32 2, !"slot_width", i32 4, ...}
///
/// If padding would take a geometry shader past its limit on output components,
/// its locations stay as narrow as possible. The pixel shader after it must
/// then be told their widths.
///
/// Ensures:  each varying that is linked by semantic has a `SlotWidth`, unless
///           it shares a location with one that is not.
class PadVaryingsPass : public llvm::PassInfoMixin<PadVaryingsPass> {
public:
  explicit PadVaryingsPass(PaddingOptions Options)
      : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;
  static constexpr LegalSet Requires = {Legal::Locations};

private:
  PaddingOptions Options;
};

/// The options for a stage that follows \p Prev, which may be null.
PaddingOptions getPaddingOptions(const Interface *Prev,
                                 unsigned MaxGeometryOutputs, bool PadsAll);

/// Reads `all;max-geometry-outputs=N;LOCATION=WIDTH;...`.
Expected<PaddingOptions> parsePaddingOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_PADVARYINGS_H
