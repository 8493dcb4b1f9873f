//===- Component.h - A part that brings options and passes ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares what the driver's front ends and targets have in common, and the
/// options of each group of passes, which a file of Transforms/ defines.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_COMPONENT_H
#define SHADEROPT_LIB_DRIVER_COMPONENT_H

#include "shaderopt/Driver/OptionTable.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace shaderopt {

struct HostExtensions;
struct Interface;

/// All that decides which passes run. It outlives them.
struct Job {
  const TranslateOptions &Options;
  Environment Env;
  /// The interfaces of the neighbouring stages, if the user gave them.
  const Interface *Prev = nullptr;
  const Interface *Next = nullptr;
  llvm::PassInstrumentationCallbacks *Instrumentation = nullptr;
  /// Where drawings of the control-flow graph go, if the user wants them.
  std::string *Graphs = nullptr;
  /// The bytecode that a front end has read; empty for shader IR.
  ArrayRef<uint8_t> Input;
  /// Whether the neighbours are translated together with this stage.
  bool IsLinked = false;
  /// Whether the caller gets the module, and may do anything with it.
  bool HandsOutModule = false;
  /// What the plugins of a host such as `opt` add to the level's passes.
  HostExtensions *Extensions = nullptr;

  /// False if another stage is known to take this one's vertices.
  bool mayFeedRasterizer() const;
  /// Whether a pass will need to find each access to a resource, or each access
  /// to an input or output.
  /// @{
  bool rewritesResources() const;
  bool rewritesVaryings() const;
  /// @}
};

class Component {
public:
  virtual ~Component() = default;

  virtual OptionGroup getOptions() const { return {"", {}}; }
};

#define SHADEROPT_TRANSFORMS(Name) OptionGroup get##Name##Options();
#include "Transforms.def"
#undef SHADEROPT_TRANSFORMS

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_COMPONENT_H
