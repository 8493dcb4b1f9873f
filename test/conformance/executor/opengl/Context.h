//===- Context.h ------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A headless, robust OpenGL 4.5 core context that follows Direct3D's
/// conventions. Any OpenGL error fails the job.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_CONTEXT_H
#define CONFORMANCE_OPENGL_CONTEXT_H

#include "GL.h"
#include "Support.h"

class HeadlessContext {
public:
  HeadlessContext();

  std::string deviceName() const;
  std::vector<std::string> features() const;

private:
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_OPENGL_CONTEXT_H
