//===- BindingOptions.h - Where resources go --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options with which a caller chooses sets, bindings and
/// descriptor types.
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

/// The Direct3D registers that a part of the host's layout is for. The
/// constants `c`, `i` and `b` of shader models 1 to 3 count as `b0`, `b1` and
/// `b2`, and their sampler `n` as `t<n>` with `s<n>`.
struct RegisterRange {
  RegisterClass Class = RegisterClass::B;
  /// Whether it is for the counters of `u` registers instead.
  bool IsCounter = false;
  unsigned Space = 0;
  unsigned Register = 0;
  /// 0 if it is unbounded.
  unsigned Count = 1;
  /// The only stage that sees it, if there is one.
  std::optional<shaderopt::Stage> Stage;
};

/// Registers that are consecutive elements of one binding.
struct DescriptorRange : RegisterRange {
  enum class Views : uint8_t { All, Buffers, Images };

  /// A host may bind a register in one place as a buffer, and in another as an
  /// image.
  Views Holds = Views::All;
  /// Whether it holds combined image samplers, and if so of which sampler. A
  /// pair without one serves fetches and queries.
  bool IsCombined = false;
  std::optional<RegisterRange> Sampler;

  BindingPoint Point;
  /// The element that the first register is.
  unsigned Offset = 0;
  /// The byte in the push constants of a word that is added to that.
  std::optional<unsigned> OffsetAt;
  /// Makes a counter an atomic counter of OpenGL, at this byte of the buffer.
  std::optional<unsigned> AtomicOffset;
};

/// A constant buffer that lies in the push constants. Both numbers are bytes.
struct PushRange : RegisterRange {
  unsigned Offset = 0;
  unsigned Size = 0;
};

/// The format with which the host binds a storage image.
struct ImageFormatRule {
  SlotName Name;
  ImageFormat Format;
};

/// Ranges apply first. If there is any, each resource must be in one. Then come
/// the shifts, then the rules in order, then the callback.
struct BindingOptions {
  std::vector<DescriptorRange> Ranges;
  std::vector<PushRange> PushRanges;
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
  /// Whether raw and structured views become texel buffers: those that are only
  /// read, those that are writable, and the counters of those.
  bool TexelReads = false, TexelWrites = false, TexelCounters = false;
  /// Whether each storage image that is loaded from has one 32-bit component.
  bool LoadsR32 = false;
  std::vector<ImageFormatRule> ImageFormats;
  /// The device's `minStorageBufferOffsetAlignment`. A view that Direct3D lets
  /// start at a finer offset becomes a texel buffer.
  unsigned StorageBufferAlignment = 1;
  /// Whether each kind of descriptor has its own bindings, as in OpenGL.
  bool SeparateNameSpaces = false;

  bool hasLayout() const { return !Ranges.empty() || !PushRanges.empty(); }
  /// Whether any of this gives `shader-place-resources` work.
  bool placesAny() const;

  /// Sets one of the binding options, or `separate-name-spaces`, from its text.
  Error set(StringRef Name, StringRef Value);
  /// Prints these as the parameters of a pass.
  void print(raw_ostream &OS) const;
};

/// Reads `name=value;...`, as BindingOptions::set takes them.
Expected<BindingOptions> parseBindingOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_BINDINGOPTIONS_H
