//===- ScanShader.h - Scans without translating -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds what a Direct3D shader declares, in a fraction of the time of a
/// translation.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_SCANSHADER_H
#define SHADEROPT_DRIVER_SCANSHADER_H

#include "shaderopt/Driver/Options.h"
#include "shaderopt/Frontends/Scan.h"

namespace shaderopt {

/// Of the options, only `From` counts.
Expected<ShaderScan> scanShader(ArrayRef<uint8_t> Input,
                                const TranslateOptions &Options);

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_SCANSHADER_H
