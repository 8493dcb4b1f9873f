//===- GL.h -----------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The OpenGL 4.5 core functions, linked directly from libOpenGL.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_GL_H
#define CONFORMANCE_OPENGL_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#endif // CONFORMANCE_OPENGL_GL_H
