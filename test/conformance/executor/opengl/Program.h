//===- Program.h ------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A GLSL program, compiled and linked by the driver.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_PROGRAM_H
#define CONFORMANCE_OPENGL_PROGRAM_H

#include "GL.h"
#include "Job.h"
#include "Support.h"

class LinkedProgram {
public:
  /// A lone graphics stage is linked as separable, so that it can be checked
  /// without its neighbours.
  explicit LinkedProgram(const job::Pipeline &Description);

  const job::Pipeline &Description;
  const GLuint Handle = glCreateProgram();

private:
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_OPENGL_PROGRAM_H
