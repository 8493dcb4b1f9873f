//===- Backend.h - A target, as the driver sees it --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the interface through which the driver runs a target. Each file of
/// Targets/ implements it for one.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_BACKEND_H
#define SHADEROPT_LIB_DRIVER_BACKEND_H

#include "Component.h"

namespace shaderopt {

struct DeclaredNames;
struct Reflection;

class Backend : public Component {
public:
  /// Writes legal IR, which needs the features \p Needs, to the empty \p Out.
  /// Source text also tells its \p Names.
  virtual Error write(const llvm::Module &M, const Interface &IF,
                      const FeatureSet &Needs, const Job &J,
                      SmallVectorImpl<char> &Out,
                      DeclaredNames &Names) const = 0;
  /// Joins outputs for the entry points of one input. Only SPIR-V can.
  virtual Error link(ArrayRef<SmallVector<char, 0>> Modules,
                     SmallVectorImpl<char> &Out) const;

  /// Adds to \p Reflected what only this target knows.
  virtual void reflect(const FeatureSet &Needs, const Job &J,
                       Reflection &Reflected) const {}
};

const Backend &getGLSLBackend();
const Backend &getOpenCLBackend();
const Backend &getSPIRVBackend();

struct BuiltBackend {
  OutputFormat Format;
  const Backend &(*Get)();
};

/// The targets in this build.
SmallVector<BuiltBackend, 4> getBuiltBackends();

Expected<const Backend &> findBackend(OutputFormat Format);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_BACKEND_H
