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

GLenum toAddressMode(const std::string &Name) {
  static const std::map<std::string, GLenum> Table = {
      {"wrap", GL_REPEAT},
      {"mirror", GL_MIRRORED_REPEAT},
      {"clamp", GL_CLAMP_TO_EDGE},
      {"border", GL_CLAMP_TO_BORDER},
      {"mirror_once", GL_MIRROR_CLAMP_TO_EDGE},
  };
  return lookUp(Table, Name, "address mode");
}

std::array<float, 4> toBorderColor(const std::string &Name) {
  static const std::map<std::string, std::array<float, 4>> Table = {
      {"transparent_black", {0, 0, 0, 0}},
      {"opaque_black", {0, 0, 0, 1}},
      {"opaque_white", {1, 1, 1, 1}},
  };
  return lookUp(Table, Name, "border colour");
}

GLenum toCompareFunction(const std::string &Name) {
  static const std::map<std::string, GLenum> Table = {
      {"never", GL_NEVER},          {"less", GL_LESS},
      {"equal", GL_EQUAL},          {"less_equal", GL_LEQUAL},
      {"greater", GL_GREATER},      {"not_equal", GL_NOTEQUAL},
      {"greater_equal", GL_GEQUAL}, {"always", GL_ALWAYS},
  };
  return lookUp(Table, Name, "comparison");
}

// clang-format off
#define FORMAT(Name, Internal, Layout, Type, Channels, Integer)                \
  {Name, {Internal, GLenum(Integer ? Layout##_INTEGER : Layout), Type,         \
          Channels, Integer}}
#define FORMATS(Name, Suffix, Type, Integer)                                   \
  FORMAT("r" Name, GL_R##Suffix, GL_RED, Type, 1, Integer),                    \
  FORMAT("rg" Name, GL_RG##Suffix, GL_RG, Type, 2, Integer),                   \
  FORMAT("rgb" Name, GL_RGB##Suffix, GL_RGB, Type, 3, Integer),                \
  FORMAT("rgba" Name, GL_RGBA##Suffix, GL_RGBA, Type, 4, Integer)
// clang-format on

FormatInfo toFormat(const std::string &Name) {
  static const std::map<std::string, FormatInfo> Table = {
      FORMATS("8", 8, GL_UNSIGNED_BYTE, false),
      FORMATS("8_snorm", 8_SNORM, GL_BYTE, false),
      FORMATS("8ui", 8UI, GL_UNSIGNED_BYTE, true),
      FORMATS("8i", 8I, GL_BYTE, true),
      FORMATS("16", 16, GL_UNSIGNED_SHORT, false),
      FORMATS("16_snorm", 16_SNORM, GL_SHORT, false),
      FORMATS("16f", 16F, GL_HALF_FLOAT, false),
      FORMATS("16ui", 16UI, GL_UNSIGNED_SHORT, true),
      FORMATS("16i", 16I, GL_SHORT, true),
      FORMATS("32f", 32F, GL_FLOAT, false),
      FORMATS("32ui", 32UI, GL_UNSIGNED_INT, true),
      FORMATS("32i", 32I, GL_INT, true),
      {"rgb10_a2",
       {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4, false}},
      {"r11f_g11f_b10f",
       {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 3, false}},
      {"srgb8_alpha8", {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, false}},
      {"d32f", {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 1, false}},
      {"d16",
       {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 1, false}},
  };
  return lookUp(Table, Name, "OpenGL format");
}

GLenum toStage(const std::string &Name) {
  static const std::map<std::string, GLenum> Table = {
      {"vertex", GL_VERTEX_SHADER},          {"hull", GL_TESS_CONTROL_SHADER},
      {"domain", GL_TESS_EVALUATION_SHADER}, {"geometry", GL_GEOMETRY_SHADER},
      {"pixel", GL_FRAGMENT_SHADER},         {"compute", GL_COMPUTE_SHADER},
  };
  return lookUp(Table, Name, "OpenGL stage");
}

GLenum toTextureTarget(const job::Image &Image) {
  static const std::map<std::string, GLenum> SingleSampled = {
      {"1d", GL_TEXTURE_1D},
      {"1d_array", GL_TEXTURE_1D_ARRAY},
      {"2d", GL_TEXTURE_2D},
      {"2d_array", GL_TEXTURE_2D_ARRAY},
      {"3d", GL_TEXTURE_3D},
      {"cube", GL_TEXTURE_CUBE_MAP},
      {"cube_array", GL_TEXTURE_CUBE_MAP_ARRAY},
  };
  static const std::map<std::string, GLenum> Multisampled = {
      {"2d", GL_TEXTURE_2D_MULTISAMPLE},
      {"2d_array", GL_TEXTURE_2D_MULTISAMPLE_ARRAY},
  };
  return lookUp(Image.Samples > 1 ? Multisampled : SingleSampled, Image.Type,
                "texture type");
}

GLenum toTopology(const std::string &Name) {
  static const std::map<std::string, GLenum> Table = {
      {"point_list", GL_POINTS},
      {"line_list", GL_LINES},
      {"line_strip", GL_LINE_STRIP},
      {"triangle_list", GL_TRIANGLES},
      {"triangle_strip", GL_TRIANGLE_STRIP},
      {"line_list_adjacency", GL_LINES_ADJACENCY},
      {"line_strip_adjacency", GL_LINE_STRIP_ADJACENCY},
      {"triangle_list_adjacency", GL_TRIANGLES_ADJACENCY},
      {"triangle_strip_adjacency", GL_TRIANGLE_STRIP_ADJACENCY},
      {"patch_list", GL_PATCHES},
  };
  return lookUp(Table, Name, "topology");
}
