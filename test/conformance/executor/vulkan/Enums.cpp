//===- Enums.cpp ----------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Enums.h.
///
//===----------------------------------------------------------------------===//

#include "Enums.h"

#include "Support.h"

VkSamplerAddressMode toAddressMode(const std::string &Name) {
  static const std::map<std::string, VkSamplerAddressMode> Table = {
      {"wrap", VK_SAMPLER_ADDRESS_MODE_REPEAT},
      {"mirror", VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT},
      {"clamp", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
      {"border", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER},
      {"mirror_once", VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE},
  };
  return lookUp(Table, Name, "address mode");
}

VkBorderColor toBorderColor(const std::string &Name) {
  static const std::map<std::string, VkBorderColor> Table = {
      {"transparent_black", VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK},
      {"opaque_black", VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK},
      {"opaque_white", VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE},
  };
  return lookUp(Table, Name, "border colour");
}

VkCompareOp toCompareOp(const std::string &Name) {
  static const std::map<std::string, VkCompareOp> Table = {
      {"never", VK_COMPARE_OP_NEVER},
      {"less", VK_COMPARE_OP_LESS},
      {"equal", VK_COMPARE_OP_EQUAL},
      {"less_equal", VK_COMPARE_OP_LESS_OR_EQUAL},
      {"greater", VK_COMPARE_OP_GREATER},
      {"not_equal", VK_COMPARE_OP_NOT_EQUAL},
      {"greater_equal", VK_COMPARE_OP_GREATER_OR_EQUAL},
      {"always", VK_COMPARE_OP_ALWAYS},
  };
  return lookUp(Table, Name, "comparison");
}

VkCullModeFlags toCullMode(const std::string &Name) {
  static const std::map<std::string, VkCullModeFlags> Table = {
      {"none", VK_CULL_MODE_NONE},
      {"front", VK_CULL_MODE_FRONT_BIT},
      {"back", VK_CULL_MODE_BACK_BIT},
  };
  return lookUp(Table, Name, "cull mode");
}

VkDescriptorType toDescriptorType(const std::string &Name) {
  static const std::map<std::string, VkDescriptorType> Table = {
      {"uniform_buffer", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
      {"storage_buffer", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
      {"uniform_texel_buffer", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
      {"storage_texel_buffer", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
      {"sampled_image", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
      {"storage_image", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
      {"sampler", VK_DESCRIPTOR_TYPE_SAMPLER},
      {"combined_image_sampler", VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
      {"acceleration_structure", VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR},
  };
  return lookUp(Table, Name, "descriptor");
}

// clang-format off
#define FORMATS(Suffix, N, Kind)                                               \
  {"r" #N Suffix, VK_FORMAT_R##N##_##Kind},                                    \
  {"rg" #N Suffix, VK_FORMAT_R##N##G##N##_##Kind},                             \
  {"rgb" #N Suffix, VK_FORMAT_R##N##G##N##B##N##_##Kind},                      \
  {"rgba" #N Suffix, VK_FORMAT_R##N##G##N##B##N##A##N##_##Kind}
// clang-format on

VkFormat toFormat(const std::string &Name) {
  static const std::map<std::string, VkFormat> Table = {
      FORMATS("", 8, UNORM),
      FORMATS("_snorm", 8, SNORM),
      FORMATS("ui", 8, UINT),
      FORMATS("i", 8, SINT),
      FORMATS("", 16, UNORM),
      FORMATS("_snorm", 16, SNORM),
      FORMATS("f", 16, SFLOAT),
      FORMATS("ui", 16, UINT),
      FORMATS("i", 16, SINT),
      FORMATS("f", 32, SFLOAT),
      FORMATS("ui", 32, UINT),
      FORMATS("i", 32, SINT),
      {"rgb10_a2", VK_FORMAT_A2B10G10R10_UNORM_PACK32},
      {"r11f_g11f_b10f", VK_FORMAT_B10G11R11_UFLOAT_PACK32},
      {"srgb8_alpha8", VK_FORMAT_R8G8B8A8_SRGB},
      {"r64ui", VK_FORMAT_R64_UINT},
      {"d32f", VK_FORMAT_D32_SFLOAT},
      {"d16", VK_FORMAT_D16_UNORM},
  };
  return lookUp(Table, Name, "format");
}

VkShaderStageFlagBits toStage(const std::string &Name) {
  static const std::map<std::string, VkShaderStageFlagBits> Table = {
      {"vertex", VK_SHADER_STAGE_VERTEX_BIT},
      {"hull", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
      {"domain", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
      {"geometry", VK_SHADER_STAGE_GEOMETRY_BIT},
      {"amplification", VK_SHADER_STAGE_TASK_BIT_EXT},
      {"mesh", VK_SHADER_STAGE_MESH_BIT_EXT},
      {"pixel", VK_SHADER_STAGE_FRAGMENT_BIT},
      {"compute", VK_SHADER_STAGE_COMPUTE_BIT},
      {"ray_generation", VK_SHADER_STAGE_RAYGEN_BIT_KHR},
      {"intersection", VK_SHADER_STAGE_INTERSECTION_BIT_KHR},
      {"any_hit", VK_SHADER_STAGE_ANY_HIT_BIT_KHR},
      {"closest_hit", VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR},
      {"miss", VK_SHADER_STAGE_MISS_BIT_KHR},
      {"callable", VK_SHADER_STAGE_CALLABLE_BIT_KHR},
  };
  return lookUp(Table, Name, "stage");
}

VkPrimitiveTopology toTopology(const std::string &Name) {
  static const std::map<std::string, VkPrimitiveTopology> Table = {
      {"point_list", VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
      {"line_list", VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
      {"line_strip", VK_PRIMITIVE_TOPOLOGY_LINE_STRIP},
      {"triangle_list", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
      {"triangle_strip", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
      {"line_list_adjacency", VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY},
      {"line_strip_adjacency", VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY},
      {"triangle_list_adjacency",
       VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY},
      {"triangle_strip_adjacency",
       VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY},
      {"patch_list", VK_PRIMITIVE_TOPOLOGY_PATCH_LIST},
  };
  return lookUp(Table, Name, "topology");
}

VkImageViewType toViewType(const std::string &Name) {
  static const std::map<std::string, VkImageViewType> Table = {
      {"1d", VK_IMAGE_VIEW_TYPE_1D},
      {"1d_array", VK_IMAGE_VIEW_TYPE_1D_ARRAY},
      {"2d", VK_IMAGE_VIEW_TYPE_2D},
      {"2d_array", VK_IMAGE_VIEW_TYPE_2D_ARRAY},
      {"3d", VK_IMAGE_VIEW_TYPE_3D},
      {"cube", VK_IMAGE_VIEW_TYPE_CUBE},
      {"cube_array", VK_IMAGE_VIEW_TYPE_CUBE_ARRAY},
  };
  return lookUp(Table, Name, "texture type");
}
