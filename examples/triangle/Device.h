//===- Device.h - A Vulkan device ---------------------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The little that the example needs of Vulkan apart from its pipeline. Every
/// failure ends the program.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_EXAMPLES_TRIANGLE_DEVICE_H
#define SHADEROPT_EXAMPLES_TRIANGLE_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

enum { MaxObjects = 256 };

typedef struct {
  VkInstance Instance;
  VkPhysicalDevice Physical;
  VkDevice Handle;
  VkQueue Queue;
  VkCommandPool Pool;
  /// Recording from openDevice until submitAndWait.
  VkCommandBuffer Commands;

  /// What closeDevice destroys.
  struct {
    VkDeviceMemory Memory;
    VkBuffer Buffer;
    VkImage Image;
    VkImageView View;
  } Objects[MaxObjects];
  unsigned NumObjects;
} Device;

typedef struct {
  VkBuffer Handle;
  /// Mapped, and zero at first.
  void *Data;
} Buffer;

typedef struct {
  VkImage Handle;
  VkImageView View;
} Image;

_Noreturn void fail(const char *What, const char *Detail);
void check(VkResult Result, const char *Call);
#define CHECK(Call) check(Call, #Call)

/// Opens the first device, with these extensions, and with all that it has of
/// the core features and of those in the chain \p MoreFeatures.
void openDevice(Device *D, const char *const *Extensions, unsigned Count,
                void *MoreFeatures);
void closeDevice(Device *D);

Buffer createBuffer(Device *D, VkDeviceSize Size, VkBufferUsageFlags Usage);
/// A square RGBA8 image in the general layout.
Image createImage(Device *D, uint32_t Size, VkImageUsageFlags Usage);

/// Orders all commands so far before all that follow, and before the host.
void addBarrier(Device *D);
void submitAndWait(Device *D);

#endif // SHADEROPT_EXAMPLES_TRIANGLE_DEVICE_H
