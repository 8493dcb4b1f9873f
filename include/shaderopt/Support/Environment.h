//===- Environment.h - Where the output runs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes a target: its language and version, the operations that it has
/// natively, the device's features and limits, and the driver bugs to work
/// around. Passes and writers query this description instead of testing which
/// target it is.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_ENVIRONMENT_H
#define SHADEROPT_SUPPORT_ENVIRONMENT_H

#include "shaderopt/Support/LLVM.h"
#include <array>
#include <bitset>
#include <cstdint>

namespace shaderopt {

enum class Language : uint8_t { SPIRV, GLSL, OpenCL };

enum class API : uint8_t {
  Vulkan10,
  Vulkan11,
  Vulkan12,
  Vulkan13,
  Vulkan14,
  OpenGL33,
  OpenGL41,
  OpenGL45,
  OpenGL46,
  WebGL2,
  GLES30,
  GLES31,
  GLES32,
  OpenCL,
};

/// The names that --env takes, in the order of API.
inline constexpr llvm::StringLiteral APINames[] = {
    "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4",
    "opengl3.3", "opengl4.1", "opengl4.5", "opengl4.6", "webgl2",
    "gles3.0",   "gles3.1",   "gles3.2"};

/// The API that output in \p L is for, unless --env names another.
constexpr API getDefaultAPI(Language L) {
  return L == Language::SPIRV  ? API::Vulkan13
         : L == Language::GLSL ? API::OpenGL45
                               : API::OpenCL;
}

constexpr bool isVulkan(API A) { return A <= API::Vulkan14; }
/// WebGL counts as the oldest version of OpenGL ES.
constexpr bool isOpenGLES(API A) {
  return A >= API::WebGL2 && A <= API::GLES32;
}
/// Whether \p Newer is \p Older, or a later version of the same API.
constexpr bool includes(API Newer, API Older) {
  return Older <= Newer && isVulkan(Older) == isVulkan(Newer) &&
         isOpenGLES(Older) == isOpenGLES(Newer);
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

enum class Trait : uint8_t {
#define SHADER_TRAIT(Name, ...) Name,
#include "shaderopt/Support/Traits.def"
};

template <typename EnumT> class EnumSet {
public:
  static constexpr size_t Capacity = 192;

  bool has(EnumT Case) const { return Bits[static_cast<size_t>(Case)]; }
  bool empty() const { return Bits.none(); }
  void set(EnumT Case, bool On = true) { Bits[static_cast<size_t>(Case)] = On; }
  /// Adds the cases of \p Other, or removes them.
  void set(const EnumSet &Other, bool On = true) {
    Bits = On ? Bits | Other.Bits : Bits & ~Other.Bits;
  }
  bool overlaps(const EnumSet &Other) const {
    return (Bits & Other.Bits).any();
  }

private:
  std::bitset<Capacity> Bits;
};

using FeatureSet = EnumSet<Feature>;

enum class Limit : uint8_t {
#define SHADER_LIMIT(Name, ...) Name,
#include "shaderopt/Support/Limits.def"
  Count
};

/// The value of a limit that is not known, or that does not exist.
inline constexpr uint32_t NoLimit = UINT32_MAX;

/// A number for each limit.
class LimitValues {
public:
  explicit LimitValues(uint32_t Each) { Values.fill(Each); }

  uint32_t operator[](Limit L) const { return Values[static_cast<size_t>(L)]; }
  uint32_t &operator[](Limit L) { return Values[static_cast<size_t>(L)]; }
  bool operator==(const LimitValues &Other) const {
    return Values == Other.Values;
  }

private:
  std::array<uint32_t, static_cast<size_t>(Limit::Count)> Values;
};

/// What is known about a device. A feature that is not listed as missing is
/// assumed to be supported.
struct Device {
  /// A row of Devices.def, if \p Name is one.
  static std::optional<Device> findBuiltIn(StringRef Name);
  /// A device that has only what \p API guarantees.
  static const Device &getLeast(shaderopt::API API);

  void set(const FeatureSet &Features, bool IsPresent) {
    Present.set(Features, IsPresent);
    Missing.set(Features, !IsPresent);
  }
  bool has(Feature F) const { return !Missing.has(F); }
  bool has(Trait T) const { return Traits.has(T); }
  bool hasLimits() const { return !(Limits == LimitValues(NoLimit)); }

  shaderopt::API API = API::Vulkan13;
  /// The features that it lacks. Passes emulate some of them, and a shader that
  /// needs any other is refused.
  FeatureSet Missing;
  /// The features that it is known to have. An optional feature, which the
  /// output could do without, is used only if it is listed here.
  FeatureSet Present;
  LimitValues Limits{NoLimit};
  /// The device has no traits unless its description lists them.
  EnumSet<Trait> Traits;
};

struct Environment : Device {
  /// The row of Environments.def, on a device that has not been described.
  explicit Environment(shaderopt::Language Language = Language::SPIRV,
                       shaderopt::API API = API::Vulkan13);

  /// Reads and prints the parameters of a pass that takes an environment, as
  /// in `target=glsl;env=opengl4.6;feature=-float64;limit=NAME=128`, and
  /// `workaround=+NAME;trait=NAME`.
  /// @{
  static Expected<Environment> parse(StringRef Parameters);
  void print(raw_ostream &OS) const;
  /// @}

  /// Like Device::set, but never adds or removes the features in `Basics`.
  void set(const FeatureSet &Features, bool IsPresent) {
    Device::set(Features, IsPresent);
    Present.set(Basics, false);
    Missing.set(Basics, false);
  }
  using Device::has;
  bool has(Native N) const { return Natives.has(N); }
  bool uses(Workaround W) const { return Workarounds.has(W); }
  /// The device's limit if that is known, or else the minimum that the API
  /// guarantees.
  uint32_t getSafeLimit(Limit L) const;

  /// These say how things are spelled. To decide anything, ask the above.
  /// @{
  bool isVulkan() const;
  bool isOpenGL() const;
  /// @}
  StringRef getName() const { return APINames[static_cast<size_t>(API)]; }

  shaderopt::Language Language;
  /// SPIR-V's version word, or the number in GLSL's `#version`.
  unsigned Version = 0;
  /// The features of the kind `Basic` that every device of the API has. They
  /// are never reported as requirements of a shader.
  FeatureSet Basics;
  EnumSet<Native> Natives;
  EnumSet<Workaround> Workarounds;
};

/// Reads `+name` or `-name`. A name may stand for several features, or be
/// `all`.
/// @{
Expected<std::pair<FeatureSet, bool>> parseFeature(StringRef Item);
Expected<std::pair<Workaround, bool>> parseWorkaround(StringRef Item);
/// @}

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_ENVIRONMENT_H
