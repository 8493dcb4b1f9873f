//===- Device.h - A Vulkan device for tests ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The little of Vulkan that run-shaders needs. Everything lives until the
/// program ends, and any failure ends it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TEST_EXECUTION_RUNNER_DEVICE_H
#define SHADEROPT_TEST_EXECUTION_RUNNER_DEVICE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include <vector>
#include <vulkan/vulkan.h>

/// A function of an extension, which the loader does not export.
#define DEVICE_FUNCTION(Device, Name)                                          \
  reinterpret_cast<PFN_##Name>(vkGetDeviceProcAddr(Device, #Name))

namespace shaderopt::runner {

[[noreturn]] void die(const llvm::Twine &Message);
void check(VkResult Result);

struct Buffer {
  VkBuffer Handle = VK_NULL_HANDLE;
  VkDeviceAddress Address = 0;
  llvm::MutableArrayRef<uint32_t> Words;
};

struct Scene {
  VkAccelerationStructureKHR Handle = VK_NULL_HANDLE;
  VkDeviceAddress Address = 0;
};

/// One triangle, of nine floats, or one box, of six.
struct Instance {
  std::vector<uint32_t> Shape;
  unsigned ID = 0, HitGroup = 0;
  bool Opaque = true;
  VkTransformMatrixKHR Transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
};

class Device {
public:
  /// Takes the first device, with all its features.
  Device();

  Buffer createBuffer(llvm::ArrayRef<uint32_t> Words);
  /// One row of `r32f` texels.
  VkImageView createTexture(llvm::ArrayRef<uint32_t> Texels);
  VkSampler createSampler(bool Wraps);
  Scene createScene(llvm::ArrayRef<Instance> Instances);
  /// Runs what \p Record records, and waits for it.
  void submit(llvm::function_ref<void(VkCommandBuffer)> Record);

  VkDevice Handle = VK_NULL_HANDLE;
  VkPhysicalDeviceRayTracingPipelinePropertiesKHR RayLimits{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};

private:
  void createDevice();
  VkDeviceMemory allocate(const VkMemoryRequirements &Needs, void *&Mapped);
  Scene build(VkAccelerationStructureTypeKHR Type,
              VkAccelerationStructureGeometryKHR Geometry, uint32_t Count);
  Scene buildShape(const Instance &I);

  VkPhysicalDevice Physical = VK_NULL_HANDLE;
  VkQueue Queue = VK_NULL_HANDLE;
  VkCommandPool Pool = VK_NULL_HANDLE;
};

} // namespace shaderopt::runner

#endif // SHADEROPT_TEST_EXECUTION_RUNNER_DEVICE_H
