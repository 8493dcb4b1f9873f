//===- Rays.cpp -----------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Rays.h.
///
//===----------------------------------------------------------------------===//

#include "Rays.h"

/// The size of a shader record in bytes, with its group's handle.
static constexpr size_t RecordSize = 128;

static VkRayTracingShaderGroupTypeKHR typeOf(const job::RayGroup &Group) {
  if (Group.Shader)
    return VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR;
  return Group.Intersection
             ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
             : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR;
}

VkPipeline
createRayPipeline(const VulkanDevice &Device, VkPipelineLayout Layout,
                  const std::vector<VkPipelineShaderStageCreateInfo> &Stages,
                  const std::vector<job::RayGroup> &Groups) {
  constexpr uint32_t Unused = VK_SHADER_UNUSED_KHR;
  std::vector<VkRayTracingShaderGroupCreateInfoKHR> GroupInfos;
  GroupInfos.reserve(Groups.size());
  for (const job::RayGroup &Group : Groups)
    GroupInfos.push_back(
        {VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, nullptr,
         typeOf(Group), Group.Shader.value_or(Unused),
         Group.ClosestHit.value_or(Unused), Group.AnyHit.value_or(Unused),
         Group.Intersection.value_or(Unused)});

  VkRayTracingPipelineCreateInfoKHR Info{
      VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR};
  Info.stageCount = Stages.size();
  Info.pStages = Stages.data();
  Info.groupCount = GroupInfos.size();
  Info.pGroups = GroupInfos.data();
  Info.maxPipelineRayRecursionDepth = 1;
  Info.layout = Layout;
  auto Create = DEVICE_FUNCTION(Device, vkCreateRayTracingPipelinesKHR);
  VkPipeline Pipeline;
  check(Create(Device.Handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &Info, nullptr,
               &Pipeline),
        "creating the pipeline");
  return Pipeline;
}

static ByteVector groupHandle(const VulkanDevice &Device, VkPipeline Pipeline,
                              uint32_t Group) {
  VkPhysicalDeviceRayTracingPipelinePropertiesKHR Limits{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
  VkPhysicalDeviceProperties2 Properties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &Limits};
  vkGetPhysicalDeviceProperties2(Device.Physical, &Properties);
  ByteVector Handle(Limits.shaderGroupHandleSize);
  auto GetHandles =
      DEVICE_FUNCTION(Device, vkGetRayTracingShaderGroupHandlesKHR);
  check(GetHandles(Device.Handle, Pipeline, Group, 1, Handle.size(),
                   Handle.data()),
        "getting a group's handle");
  return Handle;
}

void traceRays(const VulkanDevice &Device, VkCommandBuffer Commands,
               const CompiledPipeline &Pipeline, ResourceSet &Resources,
               const job::Pass &Pass) {
  const std::vector<job::RayGroup> &Groups = Pipeline.Description.RayGroups;
  std::map<std::string, ByteVector> Tables;
  for (uint32_t Index = 0; Index < Groups.size(); ++Index) {
    ByteVector Record = groupHandle(Device, Pipeline.Handle, Index);
    const ByteVector Data = Resources.encode(Pass.Records.at(Index));
    Record.insert(Record.end(), Data.begin(), Data.end());
    if (Record.size() > RecordSize)
      fail("a shader record has over " + std::to_string(RecordSize) + " bytes");
    Record.resize(RecordSize);
    ByteVector &Table = Tables[Groups[Index].Table];
    Table.insert(Table.end(), Record.begin(), Record.end());
  }

  // A table without records gets an empty region.
  std::map<std::string, VkStridedDeviceAddressRegionKHR> Regions;
  for (const auto &[Name, Table] : Tables)
    Regions[Name] = {Resources.store(Table), RecordSize, Table.size()};
  auto [X, Y, Z] = Pass.Groups.value();
  auto Trace = DEVICE_FUNCTION(Device, vkCmdTraceRaysKHR);
  Trace(Commands, &Regions["generation"], &Regions["miss"], &Regions["hit"],
        &Regions["callable"], X, Y, Z);
}
