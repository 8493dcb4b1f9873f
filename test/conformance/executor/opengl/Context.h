//===- Context.h ------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Headless, robust contexts that come as close to Direct3D's conventions as
/// their API allows. Any OpenGL error fails the job.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_CONTEXT_H
#define CONFORMANCE_OPENGL_CONTEXT_H

#include "GL.h"
#include "Support.h"

#include <EGL/egl.h>

/// The OpenGL 4.5 context, which fills and reads all resources.
inline const std::string MainContext = "opengl";

/// A context for each name that job::Pipeline may give. They share their
/// objects.
class ContextSet {
public:
  ContextSet();

  /// Finishes the current context's work, and makes \p Name current.
  void enter(const std::string &Name);

  std::string deviceName() const;
  std::vector<std::string> features() const;

private:
  EGLDisplay Display;
  std::map<std::string, EGLContext> Contexts;
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_OPENGL_CONTEXT_H
