//===- Pass.cpp -----------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Pass.h.
///
//===----------------------------------------------------------------------===//

#include "Pass.h"

#include "Enums.h"

#include <cstring>

namespace {

constexpr uint32_t MaxClipDistances = 8;

/// The objects at one binding point.
struct BoundObject {
  std::string Kind;
  GLuint Index;
  GLuint Object = 0;
  /// The target of a texture, or the format of an image.
  GLenum Form = 0;
  GLuint Sampler = 0;
};

BoundObject findObject(ResourceSet &Resources, const std::string &Kind,
                       GLuint Index, const job::Descriptor &Descriptor) {
  const std::string &Name = Descriptor.Resource;
  const auto ImageFormat = [&] {
    return Name.empty() ? GLenum(GL_R32UI)
                        : toFormat(Descriptor.Format).Internal;
  };
  if (Kind == "uniform_buffer" || Kind == "storage_buffer")
    return {Kind, Index, Resources.buffer(Name)};
  if (Kind == "uniform_texel_buffer")
    return {Kind, Index, Resources.bufferTexture(Name, Descriptor.Format),
            GL_TEXTURE_BUFFER};
  if (Kind == "storage_texel_buffer")
    return {Kind, Index, Resources.bufferTexture(Name, Descriptor.Format),
            ImageFormat()};
  if (Kind == "storage_image")
    return {Kind, Index, Resources.texture(Name), ImageFormat()};
  if (Kind != "combined_image_sampler")
    fail("OpenGL has no descriptor '" + Kind + "'");
  return {Kind, Index, Resources.texture(Name), Resources.target(Name),
          Resources.sampler(Descriptor.Sampler.value())};
}

void bindObject(const BoundObject &Bound) {
  const auto &[Kind, Index, Object, Form, Sampler] = Bound;
  if (Kind == "uniform_buffer") {
    glBindBufferBase(GL_UNIFORM_BUFFER, Index, Object);
  } else if (Kind == "storage_buffer") {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, Index, Object);
  } else if (Kind == "storage_texel_buffer" || Kind == "storage_image") {
    glBindImageTexture(Index, Object, 0, GL_TRUE, 0, GL_READ_WRITE, Form);
  } else {
    glActiveTexture(GL_TEXTURE0 + Index);
    glBindTexture(Form, Object);
    glBindSampler(Index, Sampler);
  }
}

/// The driver may have dropped a name that the shader does not need.
void setByName(GLuint Program, const job::Pass &Pass) {
  for (const auto &[Name, Binding] : Pass.Blocks)
    if (GLuint Block = glGetUniformBlockIndex(Program, Name.c_str());
        Block != GL_INVALID_INDEX)
      glUniformBlockBinding(Program, Block, Binding);
  for (const auto &[Name, Value] : Pass.Uniforms)
    glUniform1i(glGetUniformLocation(Program, Name.c_str()), Value);
}

void setEnabled(GLenum Capability, bool Enabled) {
  Enabled ? glEnable(Capability) : glDisable(Capability);
}

void setRasterState(const job::Raster &Raster, const job::Draw &Draw) {
  auto [X, Y, Width, Height, MinDepth, MaxDepth] = Draw.Viewport;
  glViewportIndexedf(0, X, Y, Width, Height);
  glDepthRangef(MinDepth, MaxDepth);
  setEnabled(GL_CULL_FACE, Raster.Cull != "none");
  glCullFace(Raster.Cull == "front" ? GL_FRONT : GL_BACK);
  setEnabled(GL_DEPTH_TEST, !Raster.DepthCompare.empty());
  if (!Raster.DepthCompare.empty())
    glDepthFunc(toCompareFunction(Raster.DepthCompare));
  for (uint32_t Index = 0; Index < MaxClipDistances; ++Index)
    setEnabled(GL_CLIP_DISTANCE0 + Index, Index < Raster.ClipDistances);
  setEnabled(GL_BLEND, Raster.DualSource);
  glBlendFunc(GL_ONE, Raster.DualSource ? GL_SRC1_COLOR : GL_ZERO);
  glPatchParameteri(GL_PATCH_VERTICES, Raster.ControlPoints);
}

void clearTarget(GLint Index, const FormatInfo &Format,
                 const std::array<uint32_t, 4> &Bits) {
  if (!Format.Integer) {
    GLfloat Values[4];
    std::memcpy(Values, Bits.data(), sizeof Values);
    glClearBufferfv(GL_COLOR, Index, Values);
  } else if (Format.Type == GL_BYTE || Format.Type == GL_SHORT ||
             Format.Type == GL_INT) {
    glClearBufferiv(GL_COLOR, Index,
                    reinterpret_cast<const GLint *>(Bits.data()));
  } else {
    glClearBufferuiv(GL_COLOR, Index, Bits.data());
  }
}

void bindFramebuffer(CleanupStack &Owner, const ResourceSet &Resources,
                     const job::Raster &Raster, const job::Draw &Draw) {
  GLuint Framebuffer;
  glGenFramebuffers(1, &Framebuffer);
  Owner.defer([=] { glDeleteFramebuffers(1, &Framebuffer); });
  glBindFramebuffer(GL_FRAMEBUFFER, Framebuffer);
  glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH,
                          Draw.Size[0]);
  glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT,
                          Draw.Size[1]);
  glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_LAYERS,
                          Draw.Layers > 1 ? Draw.Layers : 0);
  glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES,
                          Raster.Samples > 1 ? Raster.Samples : 0);

  std::vector<GLenum> DrawBuffers;
  for (const job::Target &Target : Draw.Targets) {
    GLenum Attachment = GL_COLOR_ATTACHMENT0 + DrawBuffers.size();
    glFramebufferTexture(GL_FRAMEBUFFER, Attachment,
                         Resources.texture(Target.Image), 0);
    DrawBuffers.push_back(Target.Image.empty() ? GL_NONE : Attachment);
  }
  glDrawBuffers(DrawBuffers.size(), DrawBuffers.data());
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                       Resources.texture(Draw.DepthImage), 0);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    fail("the device cannot render to these targets");

  for (size_t Index = 0; Index < Draw.Targets.size(); ++Index)
    if (!Draw.Targets[Index].Image.empty())
      clearTarget(Index, toFormat(Raster.TargetFormats[Index]),
                  Draw.Targets[Index].Clear);
  glClearBufferfv(GL_DEPTH, 0, &Draw.DepthClear);
}

void bindVertexArray(CleanupStack &Owner, const ResourceSet &Resources,
                     const job::Raster &Raster, const job::Draw &Draw) {
  GLuint VertexArray;
  glGenVertexArrays(1, &VertexArray);
  Owner.defer([=] { glDeleteVertexArrays(1, &VertexArray); });
  glBindVertexArray(VertexArray);
  for (GLuint Index = 0; Index < Raster.Attributes.size(); ++Index) {
    const job::Attribute &Attribute = Raster.Attributes[Index];
    const FormatInfo Format = toFormat(Attribute.Format);
    if (Format.Integer)
      glVertexAttribIFormat(Attribute.Location, Format.Channels, Format.Type,
                            0);
    else
      glVertexAttribFormat(Attribute.Location, Format.Channels, Format.Type,
                           GL_TRUE, 0);
    glVertexAttribBinding(Attribute.Location, Index);
    glEnableVertexAttribArray(Attribute.Location);
    glBindVertexBuffer(Index, Resources.buffer(Draw.VertexBuffers.at(Index)), 0,
                       Attribute.Stride);
    glVertexBindingDivisor(Index, Attribute.PerInstance);
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, Resources.buffer(Draw.IndexBuffer));
}

void executeDraw(const ResourceSet &Resources, const job::Raster &Raster,
                 const job::Draw &Draw) {
  CleanupStack Cleanup;
  setRasterState(Raster, Draw);
  bindFramebuffer(Cleanup, Resources, Raster, Draw);
  bindVertexArray(Cleanup, Resources, Raster, Draw);
  const GLenum Topology = toTopology(Raster.Topology);
  if (Draw.FirstVertexUniform)
    glUniform1i(*Draw.FirstVertexUniform,
                Draw.IndexBuffer.empty() ? Draw.FirstVertex : 0);
  // OpenGL ES has no first instance.
  if (Draw.IndexBuffer.empty() && !Draw.FirstInstance)
    glDrawArraysInstanced(Topology, Draw.FirstVertex, Draw.Vertices,
                          Draw.Instances);
  else if (Draw.IndexBuffer.empty())
    glDrawArraysInstancedBaseInstance(Topology, Draw.FirstVertex, Draw.Vertices,
                                      Draw.Instances, Draw.FirstInstance);
  else if (!Draw.FirstInstance)
    glDrawElementsInstancedBaseVertex(Topology, Draw.Vertices, GL_UNSIGNED_INT,
                                      nullptr, Draw.Instances,
                                      Draw.FirstVertex);
  else
    glDrawElementsInstancedBaseVertexBaseInstance(
        Topology, Draw.Vertices, GL_UNSIGNED_INT, nullptr, Draw.Instances,
        Draw.FirstVertex, Draw.FirstInstance);
}

} // namespace

void executePass(ContextSet &Contexts, const LinkedProgram &Program,
                 ResourceSet &Resources, const job::Pass &Pass) {
  const std::vector<job::Binding> &Bindings = Program.Description.Bindings;
  std::vector<BoundObject> Objects;
  for (size_t Index = 0; Index < Bindings.size(); ++Index)
    for (uint32_t Element = 0; Element < Bindings[Index].Count; ++Element)
      Objects.push_back(findObject(Resources, Bindings[Index].Descriptor,
                                   Bindings[Index].Binding + Element,
                                   Pass.Descriptors.at(Index).at(Element)));

  Contexts.enter(Program.Description.Context);
  for (const BoundObject &Bound : Objects)
    bindObject(Bound);
  glUseProgram(Program.Handle);
  setByName(Program.Handle, Pass);
  if (Pass.Draw) {
    executeDraw(Resources, Program.Description.Raster.value(), *Pass.Draw);
  } else {
    auto [X, Y, Z] = Pass.Groups.value();
    glDispatchCompute(X, Y, Z);
  }
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  glFinish();
  glUseProgram(0);
  // Deleting an object unbinds it only in the context that deletes it.
  for (const BoundObject &Bound : Objects)
    bindObject({Bound.Kind, Bound.Index, 0, Bound.Form});
  Contexts.enter(MainContext);
}
