//===- DeviceProfile.h - Reads a Vulkan profile -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the description of a device from a Vulkan Profiles file, as
/// `vulkaninfo --json` writes it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_DEVICEPROFILE_H
#define SHADEROPT_LIB_DRIVER_DEVICEPROFILE_H

#include "shaderopt/Support/Environment.h"

namespace shaderopt {

/// Reads the profile \p Name, or the only one if that is empty. The device has
/// what the profile lists and what its version of Vulkan promises, and no more.
Expected<Device> readDeviceProfile(ArrayRef<uint8_t> Bytes, StringRef Name);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_DEVICEPROFILE_H
