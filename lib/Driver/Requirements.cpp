//===- Requirements.cpp - What the output needs of a device ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps SPIR-V's capabilities and extensions as the Vulkan specification's
/// appendix on the SPIR-V environment does.
///
//===----------------------------------------------------------------------===//

#include "Requirements.h"
#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

namespace {
struct VulkanExtension {
  StringLiteral SPIRVName;
  StringLiteral Name;
  /// The first version that has it without an extension.
  std::optional<API> Core;
};
} // namespace

/// Any other `SPV_X` needs `VK_X` in every version.
// clang-format off
static constexpr VulkanExtension VulkanExtensions[] = {
    {"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation", API::Vulkan13},
    {"SPV_EXT_descriptor_indexing",         "VK_EXT_descriptor_indexing",                API::Vulkan12},
    {"SPV_EXT_fragment_fully_covered",      "VK_EXT_conservative_rasterization",         {}},
    {"SPV_EXT_fragment_invocation_density", "VK_EXT_fragment_density_map",               {}},
    {"SPV_EXT_shader_atomic_float_add",     "VK_EXT_shader_atomic_float",                {}},
    {"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2",               {}},
    {"SPV_EXT_shader_image_int64",          "VK_EXT_shader_image_atomic_int64",          {}},
    {"SPV_EXT_shader_viewport_index_layer", "VK_EXT_shader_viewport_index_layer",        API::Vulkan12},
    {"SPV_KHR_16bit_storage",               "VK_KHR_16bit_storage",                      API::Vulkan11},
    {"SPV_KHR_8bit_storage",                "VK_KHR_8bit_storage",                       API::Vulkan12},
    {"SPV_KHR_device_group",                "VK_KHR_device_group",                       API::Vulkan11},
    {"SPV_KHR_float_controls",              "VK_KHR_shader_float_controls",              API::Vulkan12},
    {"SPV_KHR_float_controls2",             "VK_KHR_shader_float_controls2",             {}},
    {"SPV_KHR_integer_dot_product",         "VK_KHR_shader_integer_dot_product",         API::Vulkan13},
    {"SPV_KHR_maximal_reconvergence",       "VK_KHR_shader_maximal_reconvergence",       {}},
    {"SPV_KHR_multiview",                   "VK_KHR_multiview",                          API::Vulkan11},
    {"SPV_KHR_non_semantic_info",           "VK_KHR_shader_non_semantic_info",           API::Vulkan13},
    {"SPV_KHR_physical_storage_buffer",     "VK_KHR_buffer_device_address",              API::Vulkan12},
    {"SPV_KHR_post_depth_coverage",         "VK_EXT_post_depth_coverage",                {}},
    {"SPV_KHR_quad_control",                "VK_KHR_shader_quad_control",                {}},
    {"SPV_KHR_ray_tracing",                 "VK_KHR_ray_tracing_pipeline",               {}},
    {"SPV_KHR_shader_draw_parameters",      "VK_KHR_shader_draw_parameters",             API::Vulkan11},
    {"SPV_KHR_subgroup_rotate",             "VK_KHR_shader_subgroup_rotate",             {}},
    {"SPV_KHR_terminate_invocation",        "VK_KHR_shader_terminate_invocation",        API::Vulkan13},
    {"SPV_KHR_vulkan_memory_model",         "VK_KHR_vulkan_memory_model",                API::Vulkan12},
};
// clang-format on

static void addExtension(StringRef Name, Requirements &Needs) {
  if (!is_contained(Needs.Extensions, Name))
    Needs.Extensions.push_back(Name.str());
}

static void addVulkanExtension(StringRef SPIRVName, API Version,
                               Requirements &Needs) {
  const auto *Known = find_if(VulkanExtensions, [&](const VulkanExtension &E) {
    return E.SPIRVName == SPIRVName;
  });
  if (Known == std::end(VulkanExtensions))
    addExtension("VK_" + SPIRVName.split('_').second.str(), Needs);
  else if (!Known->Core || Version < *Known->Core)
    addExtension(Known->Name, Needs);
}

/// Adds the extensions whose capabilities SPIR-V has without one of its own.
static void addFeatureExtensions(API Version, Requirements &Needs) {
  const FeatureSet &Features = Needs.Features;
  if (Features.has(Feature::StreamOutput) ||
      Features.has(Feature::GeometryStreams))
    addExtension("VK_EXT_transform_feedback", Needs);
  if (Features.has(Feature::RayQuery) || Features.has(Feature::RayTracing))
    addExtension("VK_KHR_acceleration_structure", Needs);
  if (Version != API::Vulkan11)
    return;
  if (Features.has(Feature::Float16) || Features.has(Feature::Int8))
    addExtension("VK_KHR_shader_float16_int8", Needs);
  if (Features.has(Feature::Int64Atomics))
    addExtension("VK_KHR_shader_atomic_int64", Needs);
}

static void addCapability(uint32_t Capability, Requirements &Needs) {
  const StringRef Name =
      spirv::enumerantName(spirv::OperandKind::Capability, Capability);
  for (const FeatureInfo &Info : FeatureTable)
    if (is_contained(split(Info.Capabilities, ' '), Name))
      Needs.Features.set(Info.Feature);
}

Error shaderopt::addSPIRVRequirements(ArrayRef<uint8_t> Module,
                                      const Environment &Env,
                                      Requirements &Needs) {
  Expected<spirv::Binary> Parsed = spirv::Binary::parse(Module);
  if (!Parsed)
    return Parsed.takeError();
  for (const spirv::ParsedInstruction &I : Parsed->instructions()) {
    if (I.opcode() == spv::Op::OpCapability)
      addCapability(I.operands().front(), Needs);
    else if (I.opcode() != spv::Op::OpExtension)
      break;
    else if (Env.isVulkan())
      addVulkanExtension(spirv::decodeString(I.operands()), Env.API, Needs);
  }
  if (Env.isVulkan())
    addFeatureExtensions(Env.API, Needs);
  return Error::success();
}

void shaderopt::addInterfaceRequirements(const Interface &IF,
                                         ArrayRef<ResourceUsage> Usage,
                                         Requirements &Needs) {
  // Vulkan asks whether a resource is declared writable, not if it is written.
  for (auto [R, Use] : zip_equal(IF.Resources, Usage)) {
    const bool Writable = R.isStorageImage() || (R.isBuffer() && R.Writable);
    if (Use.Declared && Writable && IF.Stage <= Stage::Pixel)
      Needs.Features.set(IF.Stage == Stage::Pixel ? Feature::PixelStores
                                                  : Feature::VertexStores);
  }
  if (any_of(IF.Outputs, [](const Varying &V) { return V.BlendIndex != 0; }))
    Needs.Features.set(Feature::DualSource);
}

void shaderopt::addGLSLRequirements(StringRef Source, Requirements &Needs) {
  for (StringRef Line : split(Source, '\n'))
    if (Line.consume_front("#extension ") && Line.ends_with("require"))
      addExtension(Line.split(':').first.trim(), Needs);
}

Error shaderopt::checkRequirements(const Requirements &Needs,
                                   const Environment &Env) {
  SmallVector<StringRef> Lacking;
  for (const FeatureInfo &Info : FeatureTable)
    if (Needs.Features.has(Info.Feature) && !Env.has(Info.Feature))
      Lacking.push_back(Info.Name);
  if (Lacking.empty())
    return Error::success();
  return makeError("the shader needs what --feature turns off: {0}",
                   join(Lacking, ", "));
}
