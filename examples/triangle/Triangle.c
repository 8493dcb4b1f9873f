//===- Triangle.c - Draws with Direct3D shaders ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates a vertex and a pixel shader with the C interface, draws a
/// triangle with them on Vulkan, and writes the picture.
///
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include <shaderopt-c/ShaderOpt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MaxExtensions = 32, MaxShaderSize = 1 << 22 };

/// Takes arguments of the form `<option>` and `<option>=<value>`.
static ShaderOptOptions *makeOptions(char **Arguments) {
  ShaderOptOptions *Options = ShaderOptCreateOptions();
  ShaderOptSetOption(Options, "reflect", NULL);
  for (; *Arguments; ++Arguments) {
    char *Value = strchr(*Arguments, '=');
    if (Value)
      *Value++ = '\0';
    const char *Problem = ShaderOptSetOption(Options, *Arguments, Value);
    if (Problem)
      fail("bad option", Problem);
  }
  return Options;
}

static ShaderOptResult *translateFile(const char *Path,
                                      const ShaderOptOptions *Options) {
  static char Bytes[MaxShaderSize];
  FILE *File = fopen(Path, "rb");
  if (!File)
    fail(Path, "cannot open the file");
  const size_t Size = fread(Bytes, 1, sizeof Bytes, File);
  fclose(File);

  ShaderOptResult *Result = ShaderOptTranslate(NULL, Options, Bytes, Size);
  if (ShaderOptGetError(Result))
    fail(Path, ShaderOptGetError(Result));
  for (size_t I = 0; ShaderOptGetWarning(Result, I); ++I)
    fprintf(stderr, "%s: warning: %s\n", Path, ShaderOptGetWarning(Result, I));
  return Result;
}

static Shader getShader(const ShaderOptResult *Result, const char *StageName,
                        VkShaderStageFlagBits Stage) {
  Shader S = {Stage, .Reflection = cJSON_Parse(ShaderOptGetReflection(Result))};
  S.Code = ShaderOptGetOutput(Result, &S.Size);
  if (strcmp(getText(S.Reflection, "stage"), StageName))
    fail("expected a shader of another stage", StageName);
  return S;
}

static void openDeviceFor(Device *D, const Shader Shaders[NumStages]) {
  const char *Extensions[MaxExtensions];
  unsigned Count = 0;
  for (const Shader *S = Shaders; S != Shaders + NumStages; ++S)
    FOR_EACH(Extension, S->Reflection, "extensions") {
      if (Count == MaxExtensions)
        fail("too many extensions", Extension->valuestring);
      Extensions[Count++] = Extension->valuestring;
    }
  openDevice(D, Extensions, Count, NULL);
}

/// Draws, and returns the picture's RGBA bytes.
static const uint8_t *draw(Device *D) {
  const Image Target = createImage(D, PictureSize,
                                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  const VkRenderingAttachmentInfo Attachment = {
      VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = Target.View,
      .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
      .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  const VkRenderingInfo Rendering = {
      VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea = {.extent = {PictureSize, PictureSize}}, .layerCount = 1,
      .colorAttachmentCount = 1, .pColorAttachments = &Attachment};
  vkCmdBeginRendering(D->Commands, &Rendering);
  vkCmdDraw(D->Commands, 3, 1, 0, 0);
  vkCmdEndRendering(D->Commands);
  addBarrier(D);

  const Buffer Pixels = createBuffer(D, PictureSize * PictureSize * 4,
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy Whole = {
      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
      .imageExtent = {PictureSize, PictureSize, 1}};
  vkCmdCopyImageToBuffer(D->Commands, Target.Handle, VK_IMAGE_LAYOUT_GENERAL,
                         Pixels.Handle, 1, &Whole);
  addBarrier(D);
  submitAndWait(D);
  return Pixels.Data;
}

/// Writes a plain PPM file, with a pixel on each line.
static void writePicture(const char *Path, const uint8_t *Pixel) {
  FILE *File = fopen(Path, "w");
  if (!File)
    fail(Path, "cannot make the file");
  fprintf(File, "P3 %d %d 255\n", PictureSize, PictureSize);
  for (unsigned I = 0; I != PictureSize * PictureSize; ++I, Pixel += 4)
    fprintf(File, "%d %d %d\n", Pixel[0], Pixel[1], Pixel[2]);
  if (fclose(File))
    fail(Path, "cannot write the file");
}

int main(int Argc, char **Argv) {
  if (Argc < 4)
    fail("usage", "triangle <vertex shader> <pixel shader> <picture.ppm> "
                  "[<option>[=<value>]...]");
  ShaderOptOptions *Options = makeOptions(Argv + 4);
  ShaderOptResult *Results[NumStages] = {translateFile(Argv[1], Options),
                                         translateFile(Argv[2], Options)};
  ShaderOptDisposeOptions(Options);
  const Shader Shaders[NumStages] = {
      getShader(Results[0], "vertex", VK_SHADER_STAGE_VERTEX_BIT),
      getShader(Results[1], "pixel", VK_SHADER_STAGE_FRAGMENT_BIT)};

  Device D;
  Pipeline P;
  openDeviceFor(&D, Shaders);
  bindPipeline(&D, Shaders, &P);
  writePicture(Argv[3], draw(&D));

  destroyPipeline(&D, &P);
  closeDevice(&D);
  for (unsigned I = 0; I != NumStages; ++I) {
    cJSON_Delete(Shaders[I].Reflection);
    ShaderOptDisposeResult(Results[I]);
  }
  return EXIT_SUCCESS;
}
