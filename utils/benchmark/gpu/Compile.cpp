//===- Compile.cpp - Prints a driver's statistics -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compiles SPIR-V files with a Vulkan driver, and prints the driver's
/// statistics for each. Nothing is executed.
///
///     compile <vertex partner> <pixel partner> < list of files
///
/// A line has the file, and then `name=value` fields or `error=<cause>`, with
/// tabs between them. The pipeline layout comes from the SPIR-V itself, so any
/// translator's output will do.
///
//===----------------------------------------------------------------------===//

#include <sys/wait.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <tuple>
#include <vector>

using Words = std::vector<uint32_t>;

[[noreturn]] static void fail(const char *Cause) {
  printf("\terror=%s", Cause);
  fflush(stdout);
  _exit(0);
}

static Words readWords(const std::string &Path) {
  std::ifstream File(Path, std::ios::binary);
  const std::string Bytes(std::istreambuf_iterator<char>(File), {});
  Words Code(Bytes.size() / 4);
  memcpy(Code.data(), Bytes.data(), Code.size() * 4);
  return Code;
}

struct Shader {
  Words Code;
  VkShaderStageFlagBits Stage = VK_SHADER_STAGE_ALL;
  std::string Entry;
  std::vector<VkDescriptorSetLayoutBinding> Bindings;
};

/// Finds the entry point, and moves each descriptor to a binding of its own in
/// set 0.
static Shader prepare(Words Code) {
  enum : uint32_t {
    EntryPoint = 15,
    Image = 25,
    Sampler,
    SampledImage,
    Array,
    RuntimeArray,
    Pointer = 32,
    Constant = 43,
    Variable = 59,
    Decorate = 71,
    BufferBlock = 3,
    Binding = 33,
    Set = 34
  };
  Shader S;
  std::map<uint32_t, uint32_t *> Definitions;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t *> Decorations;
  std::vector<uint32_t *> Variables;
  for (size_t At = 5; At < Code.size() && Code[At] >> 16;
       At += Code[At] >> 16) {
    uint32_t *I = &Code[At];
    const uint32_t Op = I[0] & 0xffff;
    if (Op == EntryPoint) {
      S.Entry = reinterpret_cast<const char *>(I + 3);
      if (I[1] <= 5)
        S.Stage = VkShaderStageFlagBits(1u << I[1]);
    } else if (Op == Decorate) {
      Decorations[{I[1], I[2]}] = I + 3;
    } else if (Op >= Image && Op <= Pointer) {
      Definitions[I[1]] = I;
    } else if (Op == Constant) {
      Definitions[I[2]] = I;
    } else if (Op == Variable) {
      Variables.push_back(I);
    }
  }

  std::map<std::tuple<uint32_t, uint32_t, VkDescriptorType>, uint32_t> Numbers;
  for (uint32_t *V : Variables) {
    if (!Decorations.count({V[2], Binding}) || !Decorations.count({V[2], Set}))
      continue;
    uint32_t Count = 1;
    const uint32_t *T = Definitions[Definitions[V[1]][3]];
    for (; T && ((T[0] & 0xffff) == Array || (T[0] & 0xffff) == RuntimeArray);
         T = Definitions[T[2]])
      Count *= (T[0] & 0xffff) == Array && Definitions[T[3]]
                   ? Definitions[T[3]][3]
                   : 1024;
    if (!T)
      fail("unknown descriptor type");
    VkDescriptorType Type = V[3] == 2 && !Decorations.count({T[1], BufferBlock})
                                ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    if ((T[0] & 0xffff) == Sampler)
      Type = VK_DESCRIPTOR_TYPE_SAMPLER;
    else if ((T[0] & 0xffff) == SampledImage)
      Type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    else if ((T[0] & 0xffff) == Image && T[3] == 5)
      Type = T[7] == 2 ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                       : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    else if ((T[0] & 0xffff) == Image)
      Type = T[7] == 2 ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                       : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    uint32_t &OldSet = *Decorations[{V[2], Set}],
             &OldBinding = *Decorations[{V[2], Binding}];
    const auto [Entry, IsNew] =
        Numbers.try_emplace({OldSet, OldBinding, Type}, S.Bindings.size());
    if (IsNew)
      S.Bindings.push_back(
          {Entry->second, Type, Count, VK_SHADER_STAGE_ALL, nullptr});
    OldSet = 0;
    OldBinding = Entry->second;
  }
  S.Code = std::move(Code);
  return S;
}

/// A device with the features that a Direct3D layer turns on, robust access
/// among them.
static VkDevice createDevice() {
  VkApplicationInfo App{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  App.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo InstanceInfo{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  InstanceInfo.pApplicationInfo = &App;
  VkInstance Instance;
  VkPhysicalDevice Physical;
  uint32_t Count = 1;
  if (vkCreateInstance(&InstanceInfo, nullptr, &Instance) ||
      vkEnumeratePhysicalDevices(Instance, &Count, &Physical) < 0 || !Count)
    return nullptr;

  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR Statistics{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
  VkPhysicalDeviceRobustness2FeaturesEXT Robustness{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT, &Statistics};
  VkPhysicalDeviceVulkan13Features V13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &Robustness};
  VkPhysicalDeviceVulkan12Features V12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &V13};
  VkPhysicalDeviceVulkan11Features V11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &V12};
  VkPhysicalDeviceFeatures2 Features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &V11};
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  const float Priority = 1;
  const VkDeviceQueueCreateInfo Queue{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &Priority};
  const char *Extensions[] = {"VK_KHR_pipeline_executable_properties",
                              "VK_EXT_robustness2"};
  const VkDeviceCreateInfo Info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                &Features,
                                0,
                                1,
                                &Queue,
                                0,
                                nullptr,
                                2,
                                Extensions};
  VkDevice Device;
  return vkCreateDevice(Physical, &Info, nullptr, &Device) ? nullptr : Device;
}

static VkPipelineShaderStageCreateInfo createStage(VkDevice Device,
                                                   const Shader &S) {
  const VkShaderModuleCreateInfo Info{
      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
      S.Code.size() * 4, S.Code.data()};
  VkShaderModule Module;
  if (vkCreateShaderModule(Device, &Info, nullptr, &Module))
    fail("no shader module");
  return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          nullptr,
          0,
          S.Stage,
          Module,
          S.Entry.c_str()};
}

static VkResult createGraphics(VkDevice Device, VkPipelineLayout Layout,
                               const Shader &Vertex, const Shader &Pixel,
                               VkPipeline &Pipeline) {
  const VkPipelineShaderStageCreateInfo Stages[] = {createStage(Device, Vertex),
                                                    createStage(Device, Pixel)};
  const VkVertexInputBindingDescription Buffer{0, 512};
  std::vector<VkVertexInputAttributeDescription> Attributes;
  for (uint32_t I = 0; I < 32; ++I)
    Attributes.push_back({I, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 16 * I});
  const VkPipelineVertexInputStateCreateInfo Input{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      nullptr,
      0,
      1,
      &Buffer,
      32,
      Attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo Assembly{
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0,
      VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport Viewport{0, 0, 16, 16, 0, 1};
  const VkRect2D Scissor{{}, {16, 16}};
  const VkPipelineViewportStateCreateInfo View{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      nullptr,
      0,
      1,
      &Viewport,
      1,
      &Scissor};
  VkPipelineRasterizationStateCreateInfo Raster{
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
  Raster.lineWidth = 1;
  const VkPipelineMultisampleStateCreateInfo Samples{
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0,
      VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo Depth{
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      nullptr,
      0,
      true,
      true,
      VK_COMPARE_OP_LESS};
  VkPipelineColorBlendAttachmentState Target{};
  Target.colorWriteMask = 15;
  const std::vector<VkPipelineColorBlendAttachmentState> Targets(8, Target);
  const VkPipelineColorBlendStateCreateInfo Blend{
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      nullptr,
      0,
      false,
      {},
      8,
      Targets.data()};
  const std::vector<VkFormat> Formats(8, VK_FORMAT_R32G32B32A32_SFLOAT);
  const VkPipelineRenderingCreateInfo Rendering{
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      nullptr,
      0,
      8,
      Formats.data(),
      VK_FORMAT_D32_SFLOAT};
  const VkGraphicsPipelineCreateInfo Info{
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      &Rendering,
      VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
      2,
      Stages,
      &Input,
      &Assembly,
      nullptr,
      &View,
      &Raster,
      &Samples,
      &Depth,
      &Blend,
      nullptr,
      Layout};
  return vkCreateGraphicsPipelines(Device, nullptr, 1, &Info, nullptr,
                                   &Pipeline);
}

static VkPipeline createPipeline(VkDevice Device, const Shader &S,
                                 const Shader &Vertex, const Shader &Pixel) {
  const VkDescriptorSetLayoutCreateInfo SetInfo{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
      uint32_t(S.Bindings.size()), S.Bindings.data()};
  VkDescriptorSetLayout Set;
  const VkPushConstantRange Push{VK_SHADER_STAGE_ALL, 0, 256};
  const VkPipelineLayoutCreateInfo LayoutInfo{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      nullptr,
      0,
      1,
      &Set,
      1,
      &Push};
  VkPipelineLayout Layout;
  if (vkCreateDescriptorSetLayout(Device, &SetInfo, nullptr, &Set) ||
      vkCreatePipelineLayout(Device, &LayoutInfo, nullptr, &Layout))
    fail("no layout");

  VkPipeline Pipeline;
  VkResult Result;
  if (S.Stage == VK_SHADER_STAGE_COMPUTE_BIT) {
    const VkComputePipelineCreateInfo Info{
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr,
        VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR, createStage(Device, S),
        Layout};
    Result =
        vkCreateComputePipelines(Device, nullptr, 1, &Info, nullptr, &Pipeline);
  } else if (S.Stage == VK_SHADER_STAGE_VERTEX_BIT) {
    Result = createGraphics(Device, Layout, S, Pixel, Pipeline);
  } else if (S.Stage == VK_SHADER_STAGE_FRAGMENT_BIT) {
    Result = createGraphics(Device, Layout, Vertex, S, Pipeline);
  } else {
    fail("not a compute, vertex or pixel shader");
  }
  if (Result)
    fail("no pipeline");
  return Pipeline;
}

static void printStatistics(VkDevice Device, VkPipeline Pipeline,
                            VkShaderStageFlagBits Stage) {
  const auto GetParts = PFN_vkGetPipelineExecutablePropertiesKHR(
      vkGetDeviceProcAddr(Device, "vkGetPipelineExecutablePropertiesKHR"));
  const auto GetStatistics = PFN_vkGetPipelineExecutableStatisticsKHR(
      vkGetDeviceProcAddr(Device, "vkGetPipelineExecutableStatisticsKHR"));
  const VkPipelineInfoKHR Info{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr,
                               Pipeline};
  uint32_t NumParts = 4;
  std::vector<VkPipelineExecutablePropertiesKHR> Parts(
      NumParts, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR});
  GetParts(Device, &Info, &NumParts, Parts.data());
  for (uint32_t Part = 0; Part < NumParts; ++Part) {
    if (!(Parts[Part].stages & Stage))
      continue;
    const VkPipelineExecutableInfoKHR PartInfo{
        VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, Pipeline,
        Part};
    uint32_t Count = 64;
    std::vector<VkPipelineExecutableStatisticKHR> Statistics(
        Count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
    GetStatistics(Device, &PartInfo, &Count, Statistics.data());
    for (uint32_t I = 0; I < Count; ++I)
      printf("\t%s=%llu", Statistics[I].name,
             static_cast<unsigned long long>(Statistics[I].value.u64));
    return;
  }
}

int main(int Argc, char **Argv) {
  const VkDevice Device = Argc == 3 ? createDevice() : nullptr;
  if (!Device) {
    fputs("compile: needs two partner shaders, and a Vulkan driver that gives "
          "statistics\n",
          stderr);
    return 2;
  }
  const Shader Vertex = prepare(readWords(Argv[1])),
               Pixel = prepare(readWords(Argv[2]));
  for (std::string Path; std::getline(std::cin, Path);) {
    printf("%s", Path.c_str());
    fflush(stdout);
    // A process for each file, since a driver may crash.
    if (fork() == 0) {
      alarm(120);
      const Shader S = prepare(readWords(Path));
      const VkPipeline Pipeline = createPipeline(Device, S, Vertex, Pixel);
      printf("\tstage=%s", S.Stage == VK_SHADER_STAGE_COMPUTE_BIT  ? "compute"
                           : S.Stage == VK_SHADER_STAGE_VERTEX_BIT ? "vertex"
                                                                   : "pixel");
      printStatistics(Device, Pipeline, S.Stage);
      fflush(stdout);
      _exit(0);
    }
    int Status;
    wait(&Status);
    puts(Status ? "\terror=the driver crashed" : "");
  }
}
