//===- Resources.h ----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The buffers and images of one run, filled with their initial bytes. Images
/// stay in the general layout.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_RESOURCES_H
#define CONFORMANCE_VULKAN_RESOURCES_H

#include "Device.h"
#include "Job.h"

class ResourceSet {
public:
  ResourceSet(const VulkanDevice &Device, const job::Run &Run);

  // For an empty name, these three give the null handle.
  VkBuffer buffer(const std::string &Name) const;
  VkBufferView bufferView(const std::string &Name, const std::string &Format);
  VkImageView imageView(const std::string &Name, bool AllLevels);

  VkSampler sampler(const job::Sampler &Description);
  ByteVector read(const std::string &Name);

private:
  struct MappedBuffer {
    VkBuffer Handle;
    uint8_t *Bytes;
  };

  MappedBuffer createBuffer(const ByteVector &Content);
  VkImage createImage(const job::Image &Image);
  void upload(VkImage Handle, const job::Image &Image);

  const VulkanDevice &Device;
  const job::Run &Run;
  std::map<std::string, MappedBuffer> Buffers;
  std::map<std::string, VkImage> Images;
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_VULKAN_RESOURCES_H
