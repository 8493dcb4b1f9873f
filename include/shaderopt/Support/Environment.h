//===- Environment.h - Where the output runs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The API that takes the output, and what its device can do.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_ENVIRONMENT_H
#define SHADEROPT_SUPPORT_ENVIRONMENT_H

#include <bitset>
#include <cstdint>

namespace shaderopt {

enum class API : uint8_t {
  Vulkan11,
  Vulkan12,
  Vulkan13,
  OpenGL45,
  OpenGL46,
  OpenCL,
};

enum class Feature : uint8_t {
#define SHADER_FEATURE(Name, ...) Name,
#include "shaderopt/Support/Features.def"
};

class FeatureSet {
public:
  static constexpr size_t Capacity = 128;

  bool has(Feature F) const { return Bits[static_cast<size_t>(F)]; }
  bool empty() const { return Bits.none(); }
  void set(Feature F, bool On = true) { Bits[static_cast<size_t>(F)] = On; }

private:
  std::bitset<Capacity> Bits;
};

struct Environment {
  shaderopt::API API = API::Vulkan13;
  /// What the device lacks. The driver emulates some of it, and refuses output
  /// that needs the rest, so a target has to look only if it has a choice.
  FeatureSet Missing;

  bool has(Feature F) const { return !Missing.has(F); }
  bool isVulkan() const { return API <= API::Vulkan13; }
  bool isOpenGL() const { return API == API::OpenGL45 || API == API::OpenGL46; }
};

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_ENVIRONMENT_H
