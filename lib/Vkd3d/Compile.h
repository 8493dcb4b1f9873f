//===- Compile.h - Compiling for clients ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Serves a request to compile or to scan.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_COMPILE_H
#define SHADEROPT_LIB_VKD3D_COMPILE_H

#include "Call.h"

namespace shaderopt::vkd3d {

Error compile(const Request &R, Call &C, Blob &Output);
Error scan(const Request &R, Call &C);

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_COMPILE_H
