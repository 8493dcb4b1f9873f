//===- SPIRV.h - The SPIR-V front end ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads Vulkan's SPIR-V. docs/spirv-input.md says what it takes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_SPIRV_H
#define SHADEROPT_FRONTENDS_SPIRV_H

#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/LLVM.h"
#include <string>
#include <vector>

namespace shaderopt {

struct Interface;
class ShaderBuilder;

namespace spirv {

/// How much of the input's own SPIR-V the IR may keep for SPIR-V output.
enum class Keeping : uint8_t {
  /// Everything is lowered to operations, which every target takes.
  Nothing,
  /// The version, capabilities, modes and declarations. Every target takes this
  /// too, but a shader that would need a snippet is refused.
  Declarations,
  /// Snippets too, but none that accesses an input or an output.
  AllButVaryings,
  All,
};

struct SpecValue {
  /// The constant's id as a number, or its name.
  std::string Constant;
  std::string Value;
};

struct Specialization {
  /// New default values.
  std::vector<SpecValue> Values;
  /// Whether every specialization constant becomes an ordinary one.
  bool Freeze = false;
};

struct Options {
  /// The entry point to translate. It may be empty if the module has only one,
  /// or only ray tracing ones, which then make a library.
  std::string Entry;
  /// Each is tried in turn, until one takes the shader.
  SmallVector<Keeping, 3> Attempts = {Keeping::Nothing};
  /// Nothing is kept of a module that has a later version than this, or that
  /// declares one of these features.
  uint32_t MaxVersion = UINT32_MAX;
  FeatureSet Missing;
  Specialization Constants;
  /// Whether it is no error that the module lacks a constant which is named.
  bool IgnoresUnknownConstants = false;
  /// Whether descriptors that no instruction uses join the interface.
  bool KeepsUnused = false;
  /// Whether a module without lines gets those of the builder's listing.
  bool WantsLines = false;
  /// Whether the output will have MaxVersion even if the input is older.
  bool RaisesVersion = false;
};

/// Whether \p Bytes start as SPIR-V of either byte order does.
bool recognize(ArrayRef<uint8_t> Bytes);

/// Each entry point as Options::Entry names it, which is `name:stage`.
Expected<std::vector<std::string>> listEntryPoints(ArrayRef<uint8_t> Bytes);

/// Fills an empty, initialised module and its interface.
Error lower(ArrayRef<uint8_t> Bytes, const Options &Opts, ShaderBuilder &B,
            Interface &IF);

} // namespace spirv
} // namespace shaderopt

#endif // SHADEROPT_FRONTENDS_SPIRV_H
