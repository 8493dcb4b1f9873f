//===- HandleSources.h - Where a handle comes from --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows a texture or image handle back to the constant banks.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLESOURCES_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLESOURCES_H

#include "Recovery.h"
#include "shaderopt/Analysis/Origins.h"

namespace shaderopt::maxwell {

/// A handle has the texture below this bit, and the sampler from it on.
constexpr unsigned SamplerShift = 20;
constexpr uint32_t TextureMask = (1 << SamplerShift) - 1;

/// The OR of a constant and up to two words of the banks.
struct HandleForm {
  /// `word << Shift & Mask`.
  struct Word {
    Place Start;
    /// The bytes for each step of the index; 0 if it has none.
    unsigned Stride = 0;
    unsigned Shift = 0;
    uint32_t Mask = ~0u;
  };

  /// In the order of their places. A form with none is a quantity, which no
  /// access takes.
  SmallVector<Word, 2> Words;
  uint32_t Bits = 0;

  HandleSource getSource() const {
    return makeHandleSource(Words[0].Start,
                            Words.size() > 1 ? Words[1].Start : 0);
  }
  bool isIndexed() const {
    return llvm::any_of(Words, [](const Word &W) { return W.Stride; });
  }
};

/// The forms that a handle may have, and what chooses among them at run time.
struct HandleChoice {
  SmallVector<HandleForm, 1> Forms;
  /// The number of the form, if there are several, and the index, if one has
  /// that.
  llvm::WeakTrackingVH Number, Index;
};

/// Traces the handle in \p Word, and builds what the choice needs. Fails if the
/// handle may come from elsewhere than the banks.
std::optional<HandleChoice> findHandle(ShaderBuilder &B, const Interface &IF,
                                       OriginAnalysis &Origins,
                                       llvm::Use &Word);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLESOURCES_H
