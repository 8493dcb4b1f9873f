//===- MatchInterpolation.h - Interpolation ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-match-interpolation, which gives each output the
/// interpolation of the input that reads it, and emulates `noperspective`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_MATCHINTERPOLATION_H
#define SHADEROPT_TRANSFORMS_OPENGL_MATCHINTERPOLATION_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"
#include <map>
#include <string>

namespace shaderopt {

struct InterpolationOptions {
  bool ScalesByW = false;
  /// The next stage, if it is known, and the mode of each input that it
  /// reads, by the semantic with its index and by the location's number.
  std::optional<Stage> Next;
  std::map<std::string, std::pair<Interpolation, Sampling>> Modes;
};

/// OpenGL ES and OpenGL before 4.4 link two stages only if both interpolate a
/// varying alike. This gives each output the mode of the input that reads it.
///
/// With `ScalesByW` it also replaces `no_perspective`. The last stage before
/// the rasterizer multiplies such an output by its position's w, and the pixel
/// shader multiplies the input by the w of `frag_coord`, which is the inverse:
///
///     %v = input.load(no_perspective)     %s = input.load(smooth, scaled_by_w)
///                                         %v = fmul float %s, %frag_coord.w
///
/// That is exact only at a pixel's centre, so other inputs keep the mode.
class MatchInterpolationPass
    : public llvm::PassInfoMixin<MatchInterpolationPass> {
public:
  explicit MatchInterpolationPass(InterpolationOptions Options)
      : Options(std::move(Options)) {}
  void printParameters(raw_ostream &OS) const;
  static constexpr LegalSet Requires = {Legal::Calls, Legal::Locations};
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  InterpolationOptions Options;
};

/// The options for a stage that comes before \p Next, which may be null.
InterpolationOptions getInterpolationOptions(const Interface *Next,
                                             bool ScalesByW);
/// Reads `scale-by-w;next=STAGE;INPUT=INTERPOLATION:SAMPLING;...`.
Expected<InterpolationOptions> parseInterpolationOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_MATCHINTERPOLATION_H
