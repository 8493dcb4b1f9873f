//===- ForeignHost.h - Shaders in opt ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes LLVM's passes treat shaders in another program, such as `opt`, as they
/// do in shader-opt.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_FOREIGNHOST_H
#define SHADEROPT_LIB_DRIVER_FOREIGNHOST_H

namespace llvm {
class PassBuilder;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace shaderopt {

/// Gives each function of a shader the GPU's cost model before a pass runs on
/// it. Other modules keep that of their own target.
void replaceTargetAnalyses(llvm::PassBuilder &Builder,
                           llvm::PassInstrumentationCallbacks &Instrumentation);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_FOREIGNHOST_H
