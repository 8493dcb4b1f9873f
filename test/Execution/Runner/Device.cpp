//===- Device.cpp - A Vulkan device for tests -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates the device, and resources in memory that the host sees.
///
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "llvm/Support/raw_ostream.h"
#include <cstring>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::runner;

void runner::die(const Twine &Message) {
  errs() << "run-shaders: error: " << Message << '\n';
  std::_Exit(1);
}

void runner::check(VkResult Result) {
  if (Result < VK_SUCCESS)
    die("Vulkan failed with " + Twine(static_cast<int>(Result)));
}

Device::Device() {
  VkApplicationInfo Application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  Application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo Info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  Info.pApplicationInfo = &Application;
  VkInstance Vulkan = VK_NULL_HANDLE;
  check(vkCreateInstance(&Info, nullptr, &Vulkan));
  uint32_t Count = 1;
  check(vkEnumeratePhysicalDevices(Vulkan, &Count, &Physical));
  if (Count == 0)
    die("there is no Vulkan device");
  VkPhysicalDeviceProperties2 Properties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &RayLimits};
  vkGetPhysicalDeviceProperties2(Physical, &Properties);

  createDevice();
  vkGetDeviceQueue(Handle, 0, 0, &Queue);
  const VkCommandPoolCreateInfo PoolInfo{
      VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  check(vkCreateCommandPool(Handle, &PoolInfo, nullptr, &Pool));
}

void Device::createDevice() {
  static constexpr const char *Extensions[] = {
      VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
      VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME,
      VK_KHR_RAY_QUERY_EXTENSION_NAME,
      VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME};
  VkPhysicalDeviceRayQueryFeaturesKHR Queries{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
  VkPhysicalDeviceRayTracingPipelineFeaturesKHR Pipelines{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
      &Queries};
  VkPhysicalDeviceAccelerationStructureFeaturesKHR Scenes{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
      &Pipelines};
  VkPhysicalDeviceVulkan12Features Core12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &Scenes};
  VkPhysicalDeviceVulkan13Features Core13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &Core12};
  VkPhysicalDeviceFeatures2 Features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &Core13};
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  if (!Queries.rayQuery || !Pipelines.rayTracingPipeline)
    die("the Vulkan device has no ray tracing");

  const float Priority = 1;
  VkDeviceQueueCreateInfo Queues{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  Queues.queueCount = 1;
  Queues.pQueuePriorities = &Priority;
  VkDeviceCreateInfo Info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &Features};
  Info.queueCreateInfoCount = 1;
  Info.pQueueCreateInfos = &Queues;
  Info.enabledExtensionCount = std::size(Extensions);
  Info.ppEnabledExtensionNames = Extensions;
  check(vkCreateDevice(Physical, &Info, nullptr, &Handle));
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements &Needs,
                                void *&Mapped) {
  VkPhysicalDeviceMemoryProperties Types;
  vkGetPhysicalDeviceMemoryProperties(Physical, &Types);
  const VkMemoryAllocateFlagsInfo Flags{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
      VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (uint32_t I = 0; I != Types.memoryTypeCount; ++I) {
    if (!(Needs.memoryTypeBits >> I & 1) ||
        !(Types.memoryTypes[I].propertyFlags &
          VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
      continue;
    const VkMemoryAllocateInfo Info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    &Flags, Needs.size, I};
    VkDeviceMemory Memory = VK_NULL_HANDLE;
    check(vkAllocateMemory(Handle, &Info, nullptr, &Memory));
    check(vkMapMemory(Handle, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped));
    return Memory;
  }
  die("the device has no memory that the host sees");
}

Buffer Device::createBuffer(ArrayRef<uint32_t> Words) {
  VkBufferCreateInfo Info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  Info.size = std::max<size_t>(Words.size(), 1) * sizeof(uint32_t);
  Info.usage =
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
      VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
  Buffer Result;
  check(vkCreateBuffer(Handle, &Info, nullptr, &Result.Handle));
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Handle, Result.Handle, &Needs);
  void *Mapped = nullptr;
  check(vkBindBufferMemory(Handle, Result.Handle, allocate(Needs, Mapped), 0));
  Result.Words = {static_cast<uint32_t *>(Mapped), Words.size()};
  std::copy(Words.begin(), Words.end(), Result.Words.begin());
  const VkBufferDeviceAddressInfo Query{
      VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, Result.Handle};
  Result.Address = vkGetBufferDeviceAddress(Handle, &Query);
  return Result;
}

VkImageView Device::createTexture(ArrayRef<uint32_t> Texels) {
  const VkImageCreateInfo Info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               nullptr,
                               0,
                               VK_IMAGE_TYPE_2D,
                               VK_FORMAT_R32_SFLOAT,
                               {static_cast<uint32_t>(Texels.size()), 1, 1},
                               1,
                               1,
                               VK_SAMPLE_COUNT_1_BIT,
                               VK_IMAGE_TILING_LINEAR,
                               VK_IMAGE_USAGE_SAMPLED_BIT,
                               VK_SHARING_MODE_EXCLUSIVE,
                               0,
                               nullptr,
                               VK_IMAGE_LAYOUT_PREINITIALIZED};
  VkImage Image = VK_NULL_HANDLE;
  check(vkCreateImage(Handle, &Info, nullptr, &Image));
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Handle, Image, &Needs);
  void *Mapped = nullptr;
  check(vkBindImageMemory(Handle, Image, allocate(Needs, Mapped), 0));
  std::copy(Texels.begin(), Texels.end(), static_cast<uint32_t *>(Mapped));

  const VkImageSubresourceRange All{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  const VkImageMemoryBarrier Barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     nullptr,
                                     VK_ACCESS_HOST_WRITE_BIT,
                                     VK_ACCESS_SHADER_READ_BIT,
                                     Info.initialLayout,
                                     VK_IMAGE_LAYOUT_GENERAL,
                                     0,
                                     0,
                                     Image,
                                     All};
  submit([&](VkCommandBuffer Commands) {
    vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_HOST_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &Barrier);
  });
  const VkImageViewCreateInfo ViewInfo{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                       nullptr,
                                       0,
                                       Image,
                                       VK_IMAGE_VIEW_TYPE_2D,
                                       Info.format,
                                       {},
                                       All};
  VkImageView View = VK_NULL_HANDLE;
  check(vkCreateImageView(Handle, &ViewInfo, nullptr, &View));
  return View;
}

VkSampler Device::createSampler(bool Wraps) {
  VkSamplerCreateInfo Info{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  Info.addressModeU = Wraps ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                            : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSampler Sampler = VK_NULL_HANDLE;
  check(vkCreateSampler(Handle, &Info, nullptr, &Sampler));
  return Sampler;
}

Scene Device::build(VkAccelerationStructureTypeKHR Type,
                    VkAccelerationStructureGeometryKHR Geometry,
                    uint32_t Count) {
  Geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
  VkAccelerationStructureBuildGeometryInfoKHR Build{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR, nullptr,
      Type};
  Build.geometryCount = 1;
  Build.pGeometries = &Geometry;
  VkAccelerationStructureBuildSizesInfoKHR Sizes{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  DEVICE_FUNCTION(Handle, vkGetAccelerationStructureBuildSizesKHR)
  (Handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &Build, &Count,
   &Sizes);
  const auto CreateSpace = [&](VkDeviceSize Size) {
    return createBuffer(std::vector<uint32_t>(Size / sizeof(uint32_t) + 1));
  };

  VkAccelerationStructureCreateInfoKHR Info{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR};
  Info.size = Sizes.accelerationStructureSize;
  Info.buffer = CreateSpace(Info.size).Handle;
  Info.type = Type;
  Scene Result;
  check(DEVICE_FUNCTION(Handle, vkCreateAccelerationStructureKHR)(
      Handle, &Info, nullptr, &Result.Handle));
  Build.dstAccelerationStructure = Result.Handle;
  Build.scratchData.deviceAddress = CreateSpace(Sizes.buildScratchSize).Address;
  const VkAccelerationStructureBuildRangeInfoKHR Range{Count}, *Ranges = &Range;
  submit([&](VkCommandBuffer Commands) {
    DEVICE_FUNCTION(Handle, vkCmdBuildAccelerationStructuresKHR)
    (Commands, 1, &Build, &Ranges);
  });
  const VkAccelerationStructureDeviceAddressInfoKHR Query{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr,
      Result.Handle};
  Result.Address = DEVICE_FUNCTION(
      Handle, vkGetAccelerationStructureDeviceAddressKHR)(Handle, &Query);
  return Result;
}

Scene Device::buildShape(const Instance &I) {
  VkAccelerationStructureGeometryKHR Geometry{};
  Geometry.flags = I.Opaque
                       ? VK_GEOMETRY_OPAQUE_BIT_KHR
                       : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR;
  const VkDeviceOrHostAddressConstKHR Data{createBuffer(I.Shape).Address};
  if (I.Shape.size() * sizeof(float) == sizeof(VkAabbPositionsKHR)) {
    Geometry.geometryType = VK_GEOMETRY_TYPE_AABBS_KHR;
    Geometry.geometry.aabbs = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
        nullptr, Data, sizeof(VkAabbPositionsKHR)};
  } else {
    Geometry.geometry.triangles = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        nullptr,
        VK_FORMAT_R32G32B32_SFLOAT,
        Data,
        3 * sizeof(float),
        /*maxVertex=*/2,
        VK_INDEX_TYPE_NONE_KHR};
  }
  return build(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, Geometry, 1);
}

Scene Device::createScene(ArrayRef<Instance> Instances) {
  using Record = VkAccelerationStructureInstanceKHR;
  constexpr size_t RecordWords = sizeof(Record) / sizeof(uint32_t);
  std::vector<uint32_t> Words(Instances.size() * RecordWords);
  for (const auto [Index, I] : enumerate(Instances)) {
    Record R{I.Transform};
    R.instanceCustomIndex = I.ID;
    R.mask = UINT8_MAX;
    R.instanceShaderBindingTableRecordOffset = I.HitGroup;
    R.accelerationStructureReference = buildShape(I).Address;
    std::memcpy(&Words[Index * RecordWords], &R, sizeof(R));
  }
  VkAccelerationStructureGeometryKHR Geometry{};
  Geometry.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR;
  Geometry.geometry.instances = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      nullptr,
      VK_FALSE,
      {createBuffer(Words).Address}};
  return build(VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, Geometry,
               Instances.size());
}

void Device::submit(function_ref<void(VkCommandBuffer)> Record) {
  const VkCommandBufferAllocateInfo Allocation{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, Pool,
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer Commands = VK_NULL_HANDLE;
  check(vkAllocateCommandBuffers(Handle, &Allocation, &Commands));
  const VkCommandBufferBeginInfo Begin{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(Commands, &Begin));
  Record(Commands);
  const VkMemoryBarrier Barrier{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &Barrier, 0, nullptr, 0, nullptr);
  check(vkEndCommandBuffer(Commands));
  VkSubmitInfo Info{VK_STRUCTURE_TYPE_SUBMIT_INFO};
  Info.commandBufferCount = 1;
  Info.pCommandBuffers = &Commands;
  check(vkQueueSubmit(Queue, 1, &Info, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(Queue));
}
