//===- Device.h -------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A Vulkan 1.3 device with every feature that a shader can use turned on, or
/// with just those that a job asks for.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_DEVICE_H
#define CONFORMANCE_VULKAN_DEVICE_H

#include "Job.h"
#include "Support.h"

#include <vulkan/vulkan.h>

void check(VkResult Result, const std::string &Action);

/// A function of an extension, which the loader does not export.
#define DEVICE_FUNCTION(Device, Name)                                          \
  reinterpret_cast<PFN_##Name>((Device).findFunction(#Name))

class VulkanDevice {
public:
  /// Opens the first device whose name contains $CONFORMANCE_DEVICE, or the
  /// first of all. With \p Exactly, any message of the validation layer fails
  /// the job.
  explicit VulkanDevice(const job::Device *Exactly = nullptr);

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
  /// Fails the job if the device lacks the function.
  PFN_vkVoidFunction findFunction(const char *Name) const;

  VkPhysicalDevice Physical = VK_NULL_HANDLE;
  VkDevice Handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties Properties{};
  std::vector<std::string> Features;

private:
  void openWithAll(uint32_t QueueFamily);
  void openWith(const job::Device &Wanted, uint32_t QueueFamily);
  void open(const void *Chain, const std::vector<const char *> &Enabled,
            uint32_t QueueFamily);

  VkQueue Queue = VK_NULL_HANDLE;
  VkCommandPool CommandPool = VK_NULL_HANDLE;
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_VULKAN_DEVICE_H
