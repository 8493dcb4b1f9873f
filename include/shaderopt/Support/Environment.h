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
  bool has(Feature F) const { return Bits & getBit(F); }
  bool empty() const { return Bits == 0; }
  void set(Feature F, bool On = true) {
    Bits = On ? Bits | getBit(F) : Bits & ~getBit(F);
  }

private:
  static uint64_t getBit(Feature F) {
    return uint64_t(1) << static_cast<unsigned>(F);
  }

  uint64_t Bits = 0;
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
