//===- EntryOptions.h - Wishes for the entry point --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options for the output's entry point.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_ENTRYOPTIONS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_ENTRYOPTIONS_H

#include "shaderopt/Support/LLVM.h"
#include <string>

namespace shaderopt {

struct EntryOptions {
  /// Its name in the output, if that is not to be the usual one.
  std::string Name;
  /// Whether names that only people read are left out.
  bool Strip = false;
  /// Whether `gl_FragCoord` has its origin in the upper left corner on OpenGL.
  bool FlipFragCoord = false;

  bool any() const { return !Name.empty() || Strip || FlipFragCoord; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_ENTRYOPTIONS_H
