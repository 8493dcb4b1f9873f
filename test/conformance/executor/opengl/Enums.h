//===- Enums.h --------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The job's names as OpenGL enumerations. Each fails on a name it does not
/// know.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_ENUMS_H
#define CONFORMANCE_OPENGL_ENUMS_H

#include "GL.h"
#include "Job.h"

struct FormatInfo {
  GLenum Internal;
  /// The layout and type of pixel transfers; the type also serves vertex
  /// attributes.
  GLenum Layout;
  GLenum Type;
  GLint Channels;
  bool Integer;
};

GLenum toAddressMode(const std::string &Name);
std::array<float, 4> toBorderColor(const std::string &Name);
GLenum toCompareFunction(const std::string &Name);
FormatInfo toFormat(const std::string &Name);
GLenum toStage(const std::string &Name);
GLenum toTextureTarget(const job::Image &Image);
GLenum toTopology(const std::string &Name);

#endif // CONFORMANCE_OPENGL_ENUMS_H
