//===- Device.cpp ---------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Device.h.
///
//===----------------------------------------------------------------------===//

#include "Device.h"

#include <algorithm>
#include <cstdlib>
#include <list>
#include <set>

namespace {

struct ExtensionInfo {
  const char *Name;
  /// The sType of its feature structure, or 0. Numbers, since the headers may
  /// be older than the driver.
  int FeatureType;
  /// The name under which cases require it, if they can.
  const char *Feature;
};

constexpr ExtensionInfo Extensions[] = {
    {"VK_EXT_fragment_shader_interlock", 1000251000, "interlock"},
    {"VK_EXT_mesh_shader", 1000328000, "mesh"},
    {"VK_EXT_post_depth_coverage", 0, nullptr},
    {"VK_EXT_robustness2", 1000286000, "robust_access"},
    {"VK_EXT_shader_atomic_float", 1000260000, "float_atomics"},
    {"VK_EXT_shader_atomic_float2", 1000273000, nullptr},
    {"VK_EXT_shader_image_atomic_int64", 1000234000, "image_int64_atomics"},
    {"VK_EXT_shader_replicated_composites", 1000564000, nullptr},
    {"VK_EXT_shader_stencil_export", 0, "stencil_export"},
    {"VK_EXT_shader_subgroup_ballot", 0, nullptr},
    {"VK_EXT_shader_subgroup_vote", 0, nullptr},
    {"VK_EXT_shader_viewport_index_layer", 0, nullptr},
    {"VK_KHR_acceleration_structure", 1000150013, "acceleration_structure"},
    {"VK_KHR_compute_shader_derivatives", 1000201000, "compute_derivatives"},
    {"VK_KHR_deferred_host_operations", 0, nullptr},
    {"VK_KHR_fragment_shader_barycentric", 1000203000, "barycentrics"},
    {"VK_KHR_maintenance5", 1000470000, nullptr},
    {"VK_KHR_maintenance8", 1000574000, nullptr},
    {"VK_KHR_ray_query", 1000348013, nullptr},
    {"VK_KHR_ray_tracing_pipeline", 1000347000, "ray_pipeline"},
    {"VK_KHR_shader_clock", 1000181000, nullptr},
    {"VK_KHR_shader_expect_assume", 1000544000, nullptr},
    {"VK_KHR_shader_float_controls2", 1000528000, nullptr},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000, nullptr},
    {"VK_KHR_shader_quad_control", 1000235000, nullptr},
    {"VK_KHR_shader_subgroup_rotate", 1000416000, nullptr},
    {"VK_KHR_shader_subgroup_uniform_control_flow", 1000323000, nullptr},
    {"VK_KHR_shader_untyped_pointers", 1000387000, nullptr},
    {"VK_KHR_workgroup_memory_explicit_layout", 1000336000, nullptr},
    {"VK_NV_shader_subgroup_partitioned", 0, nullptr},
};

/// Has the layout of any feature structure; the driver fills it and gets it
/// back unread.
struct AnyFeatures {
  VkStructureType SType;
  void *PNext;
  VkBool32 Flags[64];
};

/// Calls one of Vulkan's "count, then fill" functions.
template <typename T, typename FunctionT, typename... ArgumentTs>
std::vector<T> enumerate(FunctionT Function, ArgumentTs... Arguments) {
  uint32_t Count = 0;
  Function(Arguments..., &Count, nullptr);
  std::vector<T> Items(Count);
  Function(Arguments..., &Count, Items.data());
  return Items;
}

VKAPI_ATTR VkBool32 VKAPI_CALL failOnMessage(
    VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
    const VkDebugUtilsMessengerCallbackDataEXT *Data, void *) {
  fail(std::string("the validation layer reports ") + Data->pMessageIdName +
       ": " + Data->pMessage);
}

VkInstance createInstance(bool Validates, CleanupStack &Owner) {
  VkApplicationInfo Application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  Application.apiVersion = VK_API_VERSION_1_3;
  const char *Layer = "VK_LAYER_KHRONOS_validation",
             *Messages = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkInstanceCreateInfo Info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  nullptr,
                                  0,
                                  &Application,
                                  Validates,
                                  &Layer,
                                  Validates,
                                  &Messages};
  VkInstance Instance;
  check(vkCreateInstance(&Info, nullptr, &Instance),
        "creating the Vulkan instance");
  Owner.defer([=] { vkDestroyInstance(Instance, nullptr); });
  if (!Validates)
    return Instance;

  const VkDebugUtilsMessengerCreateInfoEXT Wanted{
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      nullptr,
      0,
      VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      failOnMessage};
#define FUNCTION(Name)                                                         \
  reinterpret_cast<PFN_##Name>(vkGetInstanceProcAddr(Instance, #Name))
  VkDebugUtilsMessengerEXT Messenger;
  check(FUNCTION(vkCreateDebugUtilsMessengerEXT)(Instance, &Wanted, nullptr,
                                                 &Messenger),
        "listening to the validation layer");
  Owner.defer([=] {
    FUNCTION(vkDestroyDebugUtilsMessengerEXT)(Instance, Messenger, nullptr);
  });
#undef FUNCTION
  return Instance;
}

VkPhysicalDevice pickDevice(VkInstance Instance) {
  const char *Wanted = std::getenv("CONFORMANCE_DEVICE");
  for (auto *Physical :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, Instance)) {
    VkPhysicalDeviceProperties Properties;
    vkGetPhysicalDeviceProperties(Physical, &Properties);
    bool Named = !Wanted || std::string(Properties.deviceName).find(Wanted) !=
                                std::string::npos;
    if (Named && Properties.apiVersion >= VK_API_VERSION_1_3)
      return Physical;
  }
  fail("no suitable Vulkan 1.3 device");
}

uint32_t pickQueueFamily(VkPhysicalDevice Physical) {
  const VkQueueFlags Wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  auto Families = enumerate<VkQueueFamilyProperties>(
      vkGetPhysicalDeviceQueueFamilyProperties, Physical);
  for (uint32_t Family = 0; Family < Families.size(); ++Family)
    if ((Families[Family].queueFlags & Wanted) == Wanted)
      return Family;
  fail("the device has no queue for both graphics and compute");
}

uint32_t subgroupSize(VkPhysicalDevice Physical) {
  VkPhysicalDeviceSubgroupProperties Subgroup{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 Properties{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &Subgroup};
  vkGetPhysicalDeviceProperties2(Physical, &Properties);
  return Subgroup.subgroupSize;
}

void fullBarrier(VkCommandBuffer Commands) {
  VkMemoryBarrier Barrier{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT |
          VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &Barrier, 0, nullptr, 0, nullptr);
}

} // namespace

void check(VkResult Result, const std::string &Action) {
  if (Result != VK_SUCCESS)
    fail(Action + " failed with VkResult " + std::to_string(Result));
}

VulkanDevice::VulkanDevice(const job::Device *Exactly) {
  Physical = pickDevice(createInstance(Exactly, Cleanup));
  vkGetPhysicalDeviceProperties(Physical, &Properties);

  uint32_t QueueFamily = pickQueueFamily(Physical);
  if (Exactly)
    openWith(*Exactly, QueueFamily);
  else
    openWithAll(QueueFamily);
  vkGetDeviceQueue(Handle, QueueFamily, 0, &Queue);
  VkCommandPoolCreateInfo Pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                               nullptr, 0, QueueFamily};
  CommandPool =
      create(Cleanup, Pool, vkCreateCommandPool, vkDestroyCommandPool);
}

void VulkanDevice::openWith(const job::Device &Wanted, uint32_t QueueFamily) {
  std::map<uint32_t, AnyFeatures> Structures;
  void *Chain = nullptr;
  for (const job::Feature &Feature : Wanted.Features) {
    const auto [Entry, IsNew] = Structures.try_emplace(
        Feature.Structure,
        AnyFeatures{VkStructureType(Feature.Structure), Chain});
    if (IsNew)
      Chain = &Entry->second;
    Entry->second.Flags[Feature.Index] = VK_TRUE;
    if (Feature.Name == "nullDescriptor")
      Features.emplace_back("null_descriptor");
  }
  std::vector<const char *> Enabled;
  Enabled.reserve(Wanted.Extensions.size());
  for (const std::string &Name : Wanted.Extensions)
    Enabled.push_back(Name.c_str());
  open(Chain, Enabled, QueueFamily);
}

void VulkanDevice::openWithAll(uint32_t QueueFamily) {
  VkPhysicalDeviceVulkan13Features Core13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features Core12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &Core13};
  VkPhysicalDeviceVulkan11Features Core11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &Core12};
  VkPhysicalDeviceFeatures2 All{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                &Core11};

  std::set<std::string> Offered;
  for (const auto &Entry : enumerate<VkExtensionProperties>(
           vkEnumerateDeviceExtensionProperties, Physical, nullptr))
    Offered.insert(Entry.extensionName);
  std::vector<const char *> Enabled;
  std::list<AnyFeatures> ExtensionFeatures;
  for (const ExtensionInfo &Extension : Extensions) {
    if (!Offered.count(Extension.Name))
      continue;
    Enabled.push_back(Extension.Name);
    if (Extension.Feature)
      Features.push_back(Extension.Feature);
    if (Extension.FeatureType)
      All.pNext = &ExtensionFeatures.emplace_back(
          AnyFeatures{VkStructureType(Extension.FeatureType), All.pNext});
  }
  vkGetPhysicalDeviceFeatures2(Physical, &All);

  const std::pair<const char *, bool> CoreFeatures[] = {
      {"descriptor_indexing", Core12.descriptorIndexing},
      {"device_address", Core12.bufferDeviceAddress},
      {"float16", Core12.shaderFloat16},
      {"float64", All.features.shaderFloat64},
      {"int8", Core12.shaderInt8},
      {"int16", All.features.shaderInt16},
      {"int64", All.features.shaderInt64},
      {"int64_atomics", Core12.shaderBufferInt64Atomics},
      {"null_descriptor", has("robust_access")},
      {"wave", true},
  };
  for (auto [Name, Supported] : CoreFeatures)
    if (Supported)
      Features.push_back(Name);
  Features.push_back("wave" + std::to_string(subgroupSize(Physical)));
  open(&All, Enabled, QueueFamily);
}

void VulkanDevice::open(const void *Chain,
                        const std::vector<const char *> &Enabled,
                        uint32_t QueueFamily) {
  const float Priority = 1;
  VkDeviceQueueCreateInfo Queues{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                 nullptr,
                                 0,
                                 QueueFamily,
                                 1,
                                 &Priority};
  VkDeviceCreateInfo Info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, Chain, 0, 1,
                          &Queues};
  Info.enabledExtensionCount = Enabled.size();
  Info.ppEnabledExtensionNames = Enabled.data();
  check(vkCreateDevice(Physical, &Info, nullptr, &Handle),
        "creating the Vulkan device");
  Cleanup.defer([this] { vkDestroyDevice(Handle, nullptr); });
}

bool VulkanDevice::has(const std::string &Feature) const {
  return std::find(Features.begin(), Features.end(), Feature) != Features.end();
}

PFN_vkVoidFunction VulkanDevice::findFunction(const char *Name) const {
  PFN_vkVoidFunction Function = vkGetDeviceProcAddr(Handle, Name);
  if (!Function)
    fail(std::string("the device lacks ") + Name);
  return Function;
}

VkDeviceMemory VulkanDevice::allocate(CleanupStack &Owner,
                                      const VkMemoryRequirements &Needs,
                                      VkMemoryPropertyFlags Wanted) const {
  VkPhysicalDeviceMemoryProperties Memory;
  vkGetPhysicalDeviceMemoryProperties(Physical, &Memory);
  const VkMemoryAllocateFlagsInfo Addressable{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
      VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (uint32_t Type = 0; Type < Memory.memoryTypeCount; ++Type) {
    if ((Needs.memoryTypeBits >> Type & 1) &&
        (Memory.memoryTypes[Type].propertyFlags & Wanted) == Wanted) {
      VkMemoryAllocateInfo Info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                has("device_address") ? &Addressable : nullptr,
                                Needs.size, Type};
      return create(Owner, Info, vkAllocateMemory, vkFreeMemory);
    }
  }
  fail("the device has no suitable memory type");
}

void VulkanDevice::submit(
    const std::function<void(VkCommandBuffer)> &Record) const {
  VkCommandBufferAllocateInfo Allocation{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, CommandPool,
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer Commands;
  check(vkAllocateCommandBuffers(Handle, &Allocation, &Commands),
        "allocating a command buffer");
  CleanupStack Owner;
  Owner.defer([&] { vkFreeCommandBuffers(Handle, CommandPool, 1, &Commands); });

  VkCommandBufferBeginInfo Begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(Commands, &Begin), "beginning a command buffer");
  Record(Commands);
  fullBarrier(Commands);
  check(vkEndCommandBuffer(Commands), "ending a command buffer");

  VkSubmitInfo Submission{VK_STRUCTURE_TYPE_SUBMIT_INFO};
  Submission.commandBufferCount = 1;
  Submission.pCommandBuffers = &Commands;
  check(vkQueueSubmit(Queue, 1, &Submission, VK_NULL_HANDLE), "submitting");
  check(vkQueueWaitIdle(Queue), "executing");
}
