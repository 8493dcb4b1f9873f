//===- Translate.h - The translate call -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates a shader from memory to memory.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_TRANSLATE_H
#define SHADEROPT_DRIVER_TRANSLATE_H

#include "shaderopt/Driver/Options.h"

namespace shaderopt {

struct Translation {
  SmallVector<char, 0> Output;
  std::vector<std::string> Warnings;
};

Expected<Translation> translate(ArrayRef<uint8_t> Input,
                                const TranslateOptions &Options);

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_TRANSLATE_H
