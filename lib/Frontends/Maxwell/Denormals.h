//===- Denormals.h - What a program does with denormals ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses a shader's denormal mode. On Maxwell each instruction says whether
/// it flushes denormals, but a host has one mode for the whole shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_DENORMALS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_DENORMALS_H

#include "FlowGraph.h"

namespace shaderopt::maxwell {

struct DenormalUse {
  /// Whether some instruction does each, where that can change its result.
  bool Keeps = false, Flushes = false;

  void add(const FlowGraph &Graph);
  /// If the code does both, the mode keeps denormals, and extra instructions
  /// flush them.
  Denormals getMode() const {
    return Keeps     ? Denormals::Preserve
           : Flushes ? Denormals::Flush
                     : Denormals::Any;
  }
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_DENORMALS_H
