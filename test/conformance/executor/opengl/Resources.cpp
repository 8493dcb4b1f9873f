//===- Resources.cpp ------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Resources.h.
///
//===----------------------------------------------------------------------===//

#include "Resources.h"

#include "Enums.h"

namespace {

/// OpenGL counts layers as one more dimension.
Extent transferSize(const job::Image &Image, uint32_t Level) {
  Extent Size = Image.levelSize(Level);
  if (Image.Type == "1d_array")
    Size[1] = Image.Layers;
  else if (Image.Type != "3d")
    Size[2] = Image.Layers;
  return Size;
}

void allocate(GLuint Texture, const job::Image &Image) {
  const GLenum Format = toFormat(Image.Format).Internal;
  const GLsizei Levels = Image.Levels.size();
  auto [Width, Height, Depth] = transferSize(Image, 0);
  switch (toTextureTarget(Image)) {
  case GL_TEXTURE_1D:
    return glTextureStorage1D(Texture, Levels, Format, Width);
  case GL_TEXTURE_1D_ARRAY:
  case GL_TEXTURE_2D:
  case GL_TEXTURE_CUBE_MAP:
    return glTextureStorage2D(Texture, Levels, Format, Width, Height);
  case GL_TEXTURE_2D_MULTISAMPLE:
    return glTextureStorage2DMultisample(Texture, Image.Samples, Format, Width,
                                         Height, GL_TRUE);
  case GL_TEXTURE_2D_MULTISAMPLE_ARRAY:
    return glTextureStorage3DMultisample(Texture, Image.Samples, Format, Width,
                                         Height, Depth, GL_TRUE);
  default:
    return glTextureStorage3D(Texture, Levels, Format, Width, Height, Depth);
  }
}

void upload(GLuint Texture, const job::Image &Image, uint32_t Level) {
  const FormatInfo Format = toFormat(Image.Format);
  const uint8_t *Bytes = Image.Levels[Level].data();
  auto [Width, Height, Depth] = transferSize(Image, Level);
  switch (toTextureTarget(Image)) {
  case GL_TEXTURE_1D:
    return glTextureSubImage1D(Texture, Level, 0, Width, Format.Layout,
                               Format.Type, Bytes);
  case GL_TEXTURE_1D_ARRAY:
  case GL_TEXTURE_2D:
    return glTextureSubImage2D(Texture, Level, 0, 0, Width, Height,
                               Format.Layout, Format.Type, Bytes);
  default:
    return glTextureSubImage3D(Texture, Level, 0, 0, 0, Width, Height, Depth,
                               Format.Layout, Format.Type, Bytes);
  }
}

GLenum minificationFilter(const job::Sampler &Sampler) {
  if (Sampler.Min == "linear")
    return Sampler.Mip == "linear" ? GL_LINEAR_MIPMAP_LINEAR
                                   : GL_LINEAR_MIPMAP_NEAREST;
  return Sampler.Mip == "linear" ? GL_NEAREST_MIPMAP_LINEAR
                                 : GL_NEAREST_MIPMAP_NEAREST;
}

} // namespace

ResourceSet::ResourceSet(const job::Run &Run) : Run(Run) {
  for (const auto &[Name, Content] : Run.Buffers)
    Buffers[Name] = createBuffer(Content);
  for (const auto &[Name, Image] : Run.Images) {
    GLuint Texture = Textures[Name] = createTexture(toTextureTarget(Image));
    allocate(Texture, Image);
    if (Image.Samples > 1)
      continue;
    // The default filters would make an integer texture incomplete, even as an
    // image.
    glTextureParameteri(Texture, GL_TEXTURE_MIN_FILTER,
                        GL_NEAREST_MIPMAP_NEAREST);
    glTextureParameteri(Texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (uint32_t Level = 0; Level < Image.Levels.size(); ++Level)
      upload(Texture, Image, Level);
  }
}

GLuint ResourceSet::createBuffer(const ByteVector &Content) {
  GLuint Buffer;
  glCreateBuffers(1, &Buffer);
  Cleanup.defer([=] { glDeleteBuffers(1, &Buffer); });
  glNamedBufferStorage(Buffer, Content.size(), Content.data(), 0);
  return Buffer;
}

GLuint ResourceSet::createTexture(GLenum Target) {
  GLuint Texture;
  glCreateTextures(Target, 1, &Texture);
  Cleanup.defer([=] { glDeleteTextures(1, &Texture); });
  return Texture;
}

GLuint ResourceSet::buffer(const std::string &Name) const {
  return Name.empty() ? 0 : lookUp(Buffers, Name, "buffer");
}

GLuint ResourceSet::texture(const std::string &Name) const {
  return Name.empty() ? 0 : lookUp(Textures, Name, "image");
}

GLenum ResourceSet::target(const std::string &Name) const {
  return Name.empty() ? GL_TEXTURE_2D
                      : toTextureTarget(lookUp(Run.Images, Name, "image"));
}

GLuint ResourceSet::bufferTexture(const std::string &Name,
                                  const std::string &Format) {
  if (Name.empty())
    return 0;
  GLuint Texture = createTexture(GL_TEXTURE_BUFFER);
  glTextureBuffer(Texture, toFormat(Format).Internal, buffer(Name));
  return Texture;
}

GLuint ResourceSet::sampler(const job::Sampler &Description) {
  GLuint Sampler;
  glCreateSamplers(1, &Sampler);
  Cleanup.defer([=] { glDeleteSamplers(1, &Sampler); });
  glSamplerParameteri(Sampler, GL_TEXTURE_MIN_FILTER,
                      minificationFilter(Description));
  glSamplerParameteri(Sampler, GL_TEXTURE_MAG_FILTER,
                      Description.Mag == "linear" ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri(Sampler, GL_TEXTURE_WRAP_S,
                      toAddressMode(Description.Address[0]));
  glSamplerParameteri(Sampler, GL_TEXTURE_WRAP_T,
                      toAddressMode(Description.Address[1]));
  glSamplerParameteri(Sampler, GL_TEXTURE_WRAP_R,
                      toAddressMode(Description.Address[2]));
  glSamplerParameterfv(Sampler, GL_TEXTURE_BORDER_COLOR,
                       toBorderColor(Description.Border).data());
  if (!Description.Compare.empty()) {
    glSamplerParameteri(Sampler, GL_TEXTURE_COMPARE_MODE,
                        GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(Sampler, GL_TEXTURE_COMPARE_FUNC,
                        toCompareFunction(Description.Compare));
  }
  glSamplerParameterf(Sampler, GL_TEXTURE_LOD_BIAS, Description.LodBias);
  glSamplerParameterf(Sampler, GL_TEXTURE_MIN_LOD, Description.MinLod);
  glSamplerParameterf(Sampler, GL_TEXTURE_MAX_LOD, Description.MaxLod);
  return Sampler;
}

ByteVector ResourceSet::read(const std::string &Name) const {
  if (auto Found = Buffers.find(Name); Found != Buffers.end()) {
    ByteVector Content(Run.Buffers.at(Name).size());
    glGetNamedBufferSubData(Found->second, 0, Content.size(), Content.data());
    return Content;
  }
  const job::Image &Image = lookUp(Run.Images, Name, "image");
  const FormatInfo Format = toFormat(Image.Format);
  ByteVector Content(Image.Levels[0].size());
  glGetTextureImage(texture(Name), 0, Format.Layout, Format.Type,
                    Content.size(), Content.data());
  return Content;
}
