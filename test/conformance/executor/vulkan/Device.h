//===- Device.h -------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A Vulkan 1.3 device with every feature that a shader can use turned on.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_DEVICE_H
#define CONFORMANCE_VULKAN_DEVICE_H

#include "Support.h"

#include <vulkan/vulkan.h>

void check(VkResult Result, const std::string &Action);

class VulkanDevice {
public:
  /// Opens the first device whose name contains $CONFORMANCE_DEVICE, or the
  /// first of all.
  VulkanDevice();

  /// Creates an object with a vkCreate* function and leaves its destruction to
  /// \p Owner.
  template <typename InfoT, typename HandleT>
  HandleT create(CleanupStack &Owner, const InfoT &Info,
                 VkResult (*CreateObject)(VkDevice, const InfoT *,
                                          const VkAllocationCallbacks *,
                                          HandleT *),
                 void (*DestroyObject)(VkDevice, HandleT,
                                       const VkAllocationCallbacks *)) const {
    HandleT Object;
    check(CreateObject(Handle, &Info, nullptr, &Object),
          "creating an object of type " + std::to_string(Info.sType));
    Owner.defer([=] { DestroyObject(Handle, Object, nullptr); });
    return Object;
  }

  VkDeviceMemory allocate(CleanupStack &Owner,
                          const VkMemoryRequirements &Needs,
                          VkMemoryPropertyFlags Wanted) const;
  /// Executes what \p Record records, ordered after all earlier work, and waits
  /// for it.
  void submit(const std::function<void(VkCommandBuffer)> &Record) const;
  bool has(const std::string &Feature) const;

  VkPhysicalDevice Physical = VK_NULL_HANDLE;
  VkDevice Handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties Properties{};
  std::vector<std::string> Features;

private:
  void open(uint32_t QueueFamily);

  VkQueue Queue = VK_NULL_HANDLE;
  VkCommandPool CommandPool = VK_NULL_HANDLE;
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_VULKAN_DEVICE_H
