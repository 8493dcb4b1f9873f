//===- Environment.h - Where the output runs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The one description of a target: its language and version, what that has
/// natively, the device's features, and the faults of drivers to avoid.
/// Passes and writers ask this description, and never which target it is.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_ENVIRONMENT_H
#define SHADEROPT_SUPPORT_ENVIRONMENT_H

#include "shaderopt/Support/LLVM.h"
#include <bitset>
#include <cstdint>

namespace shaderopt {

enum class Language : uint8_t { SPIRV, GLSL, OpenCL };

enum class API : uint8_t {
  Vulkan11,
  Vulkan12,
  Vulkan13,
  OpenGL45,
  OpenGL46,
  OpenCL,
};

/// The names that --env takes, in the order of API.
inline constexpr llvm::StringLiteral APINames[] = {
    "vulkan1.1", "vulkan1.2", "vulkan1.3", "opengl4.5", "opengl4.6"};

/// The API that output in \p L is for, unless --env names another.
constexpr API getDefaultAPI(Language L) {
  return L == Language::SPIRV  ? API::Vulkan13
         : L == Language::GLSL ? API::OpenGL45
                               : API::OpenCL;
}

enum class Feature : uint8_t {
#define SHADER_FEATURE(Name, ...) Name,
#include "shaderopt/Support/Features.def"
};

enum class Native : uint8_t {
#define SHADER_NATIVE(Name, ...) Name,
#include "shaderopt/Support/Natives.def"
};

enum class Workaround : uint8_t {
#define SHADER_WORKAROUND(Name, ...) Name,
#include "shaderopt/Support/Workarounds.def"
};

template <typename EnumT> class EnumSet {
public:
  static constexpr size_t Capacity = 128;

  bool has(EnumT Case) const { return Bits[static_cast<size_t>(Case)]; }
  bool empty() const { return Bits.none(); }
  void set(EnumT Case, bool On = true) { Bits[static_cast<size_t>(Case)] = On; }

private:
  std::bitset<Capacity> Bits;
};

using FeatureSet = EnumSet<Feature>;

struct Environment {
  /// The row of Environments.def, on a device that has not been described.
  explicit Environment(shaderopt::Language Language = Language::SPIRV,
                       shaderopt::API API = API::Vulkan13);

  /// Reads and prints the parameters of a pass that takes an environment, as
  /// in `target=glsl;env=opengl4.6;feature=-float64;workaround=+NAME`.
  /// @{
  static Expected<Environment> parse(StringRef Parameters);
  void print(raw_ostream &OS) const;
  /// @}

  bool has(Feature F) const { return !Missing.has(F); }
  bool has(Native N) const { return Natives.has(N); }
  bool uses(Workaround W) const { return Workarounds.has(W); }

  /// These say how things are spelled. To decide anything, ask the above.
  /// @{
  bool isVulkan() const;
  bool isOpenGL() const;
  /// @}

  shaderopt::Language Language;
  shaderopt::API API;
  /// SPIR-V's version word, or the number in GLSL's `#version`.
  unsigned Version = 0;
  EnumSet<Native> Natives;
  /// What the device lacks. Passes emulate some of it, and output that needs
  /// the rest is refused.
  FeatureSet Missing;
  /// What the device is known to have. A feature that the output can do without
  /// may be used only if it is here.
  FeatureSet Present;
  EnumSet<Workaround> Workarounds;
};

/// Reads `+name` or `-name`.
/// @{
Expected<std::pair<Feature, bool>> parseFeature(StringRef Item);
Expected<std::pair<Workaround, bool>> parseWorkaround(StringRef Item);
/// @}

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_ENVIRONMENT_H
