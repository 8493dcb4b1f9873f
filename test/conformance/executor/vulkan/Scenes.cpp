//===- Scenes.cpp ---------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds acceleration structures, with one triangle or box to each instance.
///
//===----------------------------------------------------------------------===//

#include "Resources.h"

#include <cstring>

ResourceSet::Scene
ResourceSet::build(VkAccelerationStructureTypeKHR Type,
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
  auto GetSizes =
      DEVICE_FUNCTION(Device, vkGetAccelerationStructureBuildSizesKHR);
  GetSizes(Device.Handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR,
           &Build, &Count, &Sizes);

  VkAccelerationStructureCreateInfoKHR Info{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR};
  Info.size = Sizes.accelerationStructureSize;
  Info.buffer = createBuffer(ByteVector(Info.size)).Handle;
  Info.type = Type;
  VkAccelerationStructureKHR Handle = Device.create(
      Cleanup, Info, DEVICE_FUNCTION(Device, vkCreateAccelerationStructureKHR),
      DEVICE_FUNCTION(Device, vkDestroyAccelerationStructureKHR));

  Build.dstAccelerationStructure = Handle;
  // The scratch size may be 0, which a buffer's may not.
  Build.scratchData.deviceAddress =
      store(ByteVector(Sizes.buildScratchSize + 1));
  const VkAccelerationStructureBuildRangeInfoKHR Range{Count}, *Ranges = &Range;
  auto Record = DEVICE_FUNCTION(Device, vkCmdBuildAccelerationStructuresKHR);
  Device.submit(
      [&](VkCommandBuffer Commands) { Record(Commands, 1, &Build, &Ranges); });

  const VkAccelerationStructureDeviceAddressInfoKHR Query{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr,
      Handle};
  auto GetAddress =
      DEVICE_FUNCTION(Device, vkGetAccelerationStructureDeviceAddressKHR);
  return {Handle, GetAddress(Device.Handle, &Query)};
}

ResourceSet::Scene ResourceSet::createShape(const job::Instance &Instance) {
  ByteVector Bytes;
  for (float Number : Instance.Shape)
    appendBytes(Bytes, Number);
  const VkDeviceOrHostAddressConstKHR Data{store(Bytes)};

  VkAccelerationStructureGeometryKHR Geometry{};
  Geometry.flags = Instance.Opaque
                       ? VK_GEOMETRY_OPAQUE_BIT_KHR
                       : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR;
  if (Bytes.size() == sizeof(VkAabbPositionsKHR)) {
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
        /*vertexStride=*/3 * sizeof(float),
        /*maxVertex=*/2,
        VK_INDEX_TYPE_NONE_KHR};
  }
  return build(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, Geometry, 1);
}

ResourceSet::Scene
ResourceSet::createScene(const std::vector<job::Instance> &Instances) {
  ByteVector Records;
  for (const job::Instance &Instance : Instances) {
    VkAccelerationStructureInstanceKHR Record{};
    std::memcpy(&Record.transform, &Instance.Rows, sizeof Record.transform);
    Record.instanceCustomIndex = Instance.Id;
    Record.mask = UINT8_MAX;
    Record.instanceShaderBindingTableRecordOffset = Instance.HitGroup;
    Record.accelerationStructureReference = createShape(Instance).Address;
    appendBytes(Records, Record);
  }
  VkAccelerationStructureGeometryKHR Geometry{};
  Geometry.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR;
  Geometry.geometry.instances = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      nullptr,
      /*arrayOfPointers=*/VK_FALSE,
      {store(Records)}};
  return build(VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, Geometry,
               Instances.size());
}
