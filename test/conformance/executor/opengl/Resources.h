//===- Resources.h ----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The buffers and textures of one run, filled with their initial bytes.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_RESOURCES_H
#define CONFORMANCE_OPENGL_RESOURCES_H

#include "GL.h"
#include "Job.h"
#include "Support.h"

class ResourceSet {
public:
  explicit ResourceSet(const job::Run &Run);

  // For an empty name, these three give 0.
  GLuint buffer(const std::string &Name) const;
  GLuint bufferTexture(const std::string &Name, const std::string &Format);
  GLuint texture(const std::string &Name) const;

  GLenum target(const std::string &Name) const;
  GLuint sampler(const job::Sampler &Description);
  ByteVector read(const std::string &Name) const;

private:
  GLuint createBuffer(const ByteVector &Content);
  GLuint createTexture(GLenum Target);

  const job::Run &Run;
  std::map<std::string, GLuint> Buffers;
  std::map<std::string, GLuint> Textures;
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_OPENGL_RESOURCES_H
