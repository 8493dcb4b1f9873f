//===- Component.h - A part that brings options and passes ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What front ends, targets and groups of passes have in common for the driver.
/// Each file of Transforms/ joins one group of passes to the driver by
/// implementing TransformGroup.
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

struct Interface;
class Pipeline;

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

  /// False if another stage is known to take this one's vertices.
  bool mayFeedRasterizer() const;
};

class Component {
public:
  virtual ~Component() = default;

  virtual OptionGroup getOptions() const { return {"", {}}; }

  /// Adds the component's passes, which run at every level:
  /// - a front end's finish its lowering, ahead of all others;
  /// - a group's come next, and should be only those that options ask for;
  /// - a target's come after `-O` or `-passes`, and make the IR legal.
  virtual void addPasses(Pipeline &Passes, const Job &J) const {}
};

/// Passes that apply to the output of any front end.
class TransformGroup : public Component {
public:
  /// Adds what every target needs, ahead of the target's own passes.
  virtual void addTargetPasses(Pipeline &Passes, const Job &J) const {}
};

#define SHADEROPT_TRANSFORMS(Name)                                             \
  const TransformGroup &get##Name##Transforms();
#include "Transforms.def"
#undef SHADEROPT_TRANSFORMS

/// The groups in this build.
SmallVector<const TransformGroup *, 8> getTransformGroups();

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_COMPONENT_H
