//===- BindingOptions.h - Where resources go --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The caller's choices of sets, bindings and descriptors.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_BINDINGOPTIONS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_BINDINGOPTIONS_H

#include "shaderopt/IR/Enums.h"
#include <functional>
#include <string>
#include <vector>

namespace shaderopt {

struct Resource;

struct BindingPoint {
  unsigned Set = 0;
  unsigned Binding = 0;
};

/// A choice for one resource. What is absent is left as it is.
struct Placement {
  std::optional<BindingPoint> Point;
  /// A uniform buffer can become push constants, and a storage buffer a texel
  /// buffer of `r32ui`.
  std::optional<shaderopt::Descriptor> Descriptor;
};

/// A slot as the reflection spells it.
struct SlotName {
  std::string Slot;
  unsigned Space = 0;
};

struct BindingRule {
  SlotName Name;
  Placement Choice;
  /// If present, these narrow the rule to one stage, and to the combination of
  /// a texture with one sampler.
  std::optional<shaderopt::Stage> Stage;
  std::optional<SlotName> Sampler;
};

/// Gives Direct3D registers the binding `register + Amount` in the set that is
/// their space.
struct BindingShift {
  RegisterClass Class = RegisterClass::B;
  /// Whether it is for the counters of `u` registers instead.
  bool Counters = false;
  /// All spaces, if absent.
  std::optional<unsigned> Space;
  unsigned Amount = 0;
};

/// Shifts apply first, then the rules in order, then the callback.
struct BindingOptions {
  /// If there is any, registers that none names are shifted by 0.
  std::vector<BindingShift> Shifts;
  std::vector<BindingRule> Rules;
  /// Sees each resource that the output declares, and the choice so far. Its
  /// error refuses the shader.
  std::function<Error(Stage, const Resource &, Placement &)> Callback;
  /// Where resources that nothing places start; by default, at binding 0 of the
  /// stage's own set.
  std::optional<BindingPoint> FirstAutomatic;

  /// Whether resources that the shader never uses are declared and bound.
  bool KeepUnused = false;
  /// Whether raw and structured views become texel buffers.
  bool TexelBuffers = false;
  /// The device's `minStorageBufferOffsetAlignment`. A view that Direct3D lets
  /// start at a finer offset becomes a texel buffer.
  unsigned StorageBufferAlignment = 1;
  /// Whether each kind of descriptor has its own bindings, as in OpenGL.
  bool SeparateNameSpaces = false;

  /// Whether any of this gives `shader-place-resources` work.
  bool placesAny() const;

  /// Sets `shift`, `bind`, `push-constants`, `auto-bind`, `keep-unused`,
  /// `raw-buffers`, `storage-buffer-alignment` or `separate-name-spaces` from
  /// its text.
  Error set(StringRef Name, StringRef Value);
  /// Prints these as the parameters of a pass.
  void print(raw_ostream &OS) const;
};

/// Reads `name=value;...`, as BindingOptions::set takes them.
Expected<BindingOptions> parseBindingOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_BINDINGOPTIONS_H
