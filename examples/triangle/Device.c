//===- Device.c - A Vulkan device -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Opens a device, and makes buffers and images on it.
///
//===----------------------------------------------------------------------===//

#include "Device.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *What, const char *Detail) {
  fprintf(stderr, "triangle: error: %s: %s\n", What, Detail);
  exit(EXIT_FAILURE);
}

void check(VkResult Result, const char *Call) {
  if (Result < VK_SUCCESS)
    fail("a Vulkan call failed", Call);
}

static uint32_t findGraphicsFamily(VkPhysicalDevice Physical) {
  VkQueueFamilyProperties Families[16];
  uint32_t Count = sizeof Families / sizeof *Families;
  vkGetPhysicalDeviceQueueFamilyProperties(Physical, &Count, Families);
  for (uint32_t I = 0; I != Count; ++I)
    if (Families[I].queueFlags & VK_QUEUE_GRAPHICS_BIT)
      return I;
  fail("the device cannot draw", "no graphics queue");
}

static void beginCommands(Device *D, uint32_t Family) {
  const VkCommandPoolCreateInfo Pool = {
      VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = Family};
  CHECK(vkCreateCommandPool(D->Handle, &Pool, NULL, &D->Pool));
  const VkCommandBufferAllocateInfo Allocate = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = D->Pool,
      .commandBufferCount = 1};
  CHECK(vkAllocateCommandBuffers(D->Handle, &Allocate, &D->Commands));
  const VkCommandBufferBeginInfo Begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(D->Commands, &Begin));
}

void openDevice(Device *D, const char *const *Extensions, unsigned Count,
                void *MoreFeatures) {
  memset(D, 0, sizeof *D);
  const VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo Instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                         .pApplicationInfo = &Application};
  CHECK(vkCreateInstance(&Instance, NULL, &D->Instance));
  uint32_t NumDevices = 1;
  CHECK(vkEnumeratePhysicalDevices(D->Instance, &NumDevices, &D->Physical));
  if (!NumDevices)
    fail("no Vulkan device", "install a driver, such as lavapipe");

  VkPhysicalDeviceRobustness2FeaturesEXT Robustness = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
      MoreFeatures};
  for (unsigned I = 0; I != Count; ++I)
    if (!strcmp(Extensions[I], VK_EXT_ROBUSTNESS_2_EXTENSION_NAME))
      MoreFeatures = &Robustness;
  VkPhysicalDeviceVulkan13Features V13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, MoreFeatures};
  VkPhysicalDeviceVulkan12Features V12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &V13};
  VkPhysicalDeviceVulkan11Features V11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &V12};
  VkPhysicalDeviceFeatures2 Features = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &V11};
  vkGetPhysicalDeviceFeatures2(D->Physical, &Features);

  const float Priority = 1;
  const VkDeviceQueueCreateInfo Queue = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = findGraphicsFamily(D->Physical), .queueCount = 1,
      .pQueuePriorities = &Priority};
  const VkDeviceCreateInfo Info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   &Features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &Queue,
                                   .enabledExtensionCount = Count,
                                   .ppEnabledExtensionNames = Extensions};
  CHECK(vkCreateDevice(D->Physical, &Info, NULL, &D->Handle));
  vkGetDeviceQueue(D->Handle, Queue.queueFamilyIndex, 0, &D->Queue);
  beginCommands(D, Queue.queueFamilyIndex);
}

void closeDevice(Device *D) {
  for (unsigned I = 0; I != D->NumObjects; ++I) {
    vkDestroyImageView(D->Handle, D->Objects[I].View, NULL);
    vkDestroyImage(D->Handle, D->Objects[I].Image, NULL);
    vkDestroyBuffer(D->Handle, D->Objects[I].Buffer, NULL);
    vkFreeMemory(D->Handle, D->Objects[I].Memory, NULL);
  }
  vkDestroyCommandPool(D->Handle, D->Pool, NULL);
  vkDestroyDevice(D->Handle, NULL);
  vkDestroyInstance(D->Instance, NULL);
}

/// Starts a new entry of the device's objects, with its memory.
static VkDeviceMemory allocate(Device *D, VkMemoryRequirements Needs,
                               VkMemoryPropertyFlags Flags) {
  VkPhysicalDeviceMemoryProperties Memory;
  vkGetPhysicalDeviceMemoryProperties(D->Physical, &Memory);
  uint32_t Type = 0;
  while (Type != Memory.memoryTypeCount &&
         (!(Needs.memoryTypeBits >> Type & 1) ||
          (Memory.memoryTypes[Type].propertyFlags & Flags) != Flags))
    ++Type;
  if (Type == Memory.memoryTypeCount || D->NumObjects == MaxObjects)
    fail("cannot allocate", "no such memory, or too many resources");
  const VkMemoryAllocateInfo Info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = Needs.size,
                                     .memoryTypeIndex = Type};
  VkDeviceMemory *Result = &D->Objects[D->NumObjects++].Memory;
  CHECK(vkAllocateMemory(D->Handle, &Info, NULL, Result));
  return *Result;
}

Buffer createBuffer(Device *D, VkDeviceSize Size, VkBufferUsageFlags Usage) {
  Buffer Result;
  const VkBufferCreateInfo Info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = Size, .usage = Usage};
  CHECK(vkCreateBuffer(D->Handle, &Info, NULL, &Result.Handle));
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(D->Handle, Result.Handle, &Needs);
  VkDeviceMemory Memory = allocate(D, Needs,
                                   VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  D->Objects[D->NumObjects - 1].Buffer = Result.Handle;
  CHECK(vkBindBufferMemory(D->Handle, Result.Handle, Memory, 0));
  CHECK(vkMapMemory(D->Handle, Memory, 0, Size, 0, &Result.Data));
  memset(Result.Data, 0, Size);
  return Result;
}

Image createImage(Device *D, uint32_t Size, VkImageUsageFlags Usage) {
  Image Result;
  const VkImageCreateInfo Info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = VK_FORMAT_R8G8B8A8_UNORM,
                                  .extent = {Size, Size, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = Usage};
  CHECK(vkCreateImage(D->Handle, &Info, NULL, &Result.Handle));
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(D->Handle, Result.Handle, &Needs);
  CHECK(vkBindImageMemory(D->Handle, Result.Handle, allocate(D, Needs, 0), 0));

  const VkImageSubresourceRange Whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  const VkImageViewCreateInfo View = {
      VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = Result.Handle,
      .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = Info.format,
      .subresourceRange = Whole};
  CHECK(vkCreateImageView(D->Handle, &View, NULL, &Result.View));
  D->Objects[D->NumObjects - 1].Image = Result.Handle;
  D->Objects[D->NumObjects - 1].View = Result.View;

  const VkImageMemoryBarrier Layout = {
      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = Result.Handle,
      .subresourceRange = Whole};
  vkCmdPipelineBarrier(D->Commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL,
                       1, &Layout);
  return Result;
}

void addBarrier(Device *D) {
  const VkMemoryBarrier All = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                                VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(D->Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &All, 0, NULL, 0, NULL);
}

void submitAndWait(Device *D) {
  CHECK(vkEndCommandBuffer(D->Commands));
  const VkSubmitInfo Submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &D->Commands};
  CHECK(vkQueueSubmit(D->Queue, 1, &Submit, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(D->Queue));
}
