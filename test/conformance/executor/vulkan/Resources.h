//===- Resources.h ----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates the buffers, images and acceleration structures of one run, with
/// their initial content. Images stay in the general layout.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_RESOURCES_H
#define CONFORMANCE_VULKAN_RESOURCES_H

#include "Device.h"
#include "Job.h"

class ResourceSet {
public:
  ResourceSet(const VulkanDevice &Device, const job::Run &Run);

  // For an empty name, these four give the null handle.
  VkBuffer buffer(const std::string &Name) const;
  VkBufferView bufferView(const std::string &Name, const std::string &Format);
  VkImageView imageView(const std::string &Name, bool AllLevels);
  VkAccelerationStructureKHR scene(const std::string &Name) const;

  VkSampler sampler(const job::Sampler &Description);
  ByteVector read(const std::string &Name);
  /// Joins the arguments, with the device addresses that they ask for.
  ByteVector encode(const std::vector<job::Argument> &Arguments) const;
  /// Copies \p Content to a new buffer, and gives its device address.
  VkDeviceAddress store(const ByteVector &Content);

private:
  struct MappedBuffer {
    VkBuffer Handle;
    uint8_t *Bytes;
  };

  struct Scene {
    VkAccelerationStructureKHR Handle;
    VkDeviceAddress Address;
  };

  MappedBuffer createBuffer(const ByteVector &Content);
  VkDeviceAddress addressOf(VkBuffer Buffer) const;
  VkImage createImage(const job::Image &Image);
  void upload(VkImage Handle, const job::Image &Image);

  // Scenes.cpp
  Scene createScene(const std::vector<job::Instance> &Instances);
  Scene createShape(const job::Instance &Instance);
  Scene build(VkAccelerationStructureTypeKHR Type,
              VkAccelerationStructureGeometryKHR Geometry, uint32_t Count);

  const VulkanDevice &Device;
  const job::Run &Run;
  std::map<std::string, MappedBuffer> Buffers;
  std::map<std::string, VkImage> Images;
  std::map<std::string, Scene> Scenes;
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_VULKAN_RESOURCES_H
