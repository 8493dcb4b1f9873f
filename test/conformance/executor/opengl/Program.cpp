//===- Program.cpp --------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Program.h.
///
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "Enums.h"

namespace {

void requireSuccess(GLuint Object, GLenum Step, PFNGLGETSHADERIVPROC GetStatus,
                    PFNGLGETSHADERINFOLOGPROC GetLog,
                    const std::string &Action) {
  GLint Succeeded = GL_FALSE;
  GetStatus(Object, Step, &Succeeded);
  if (Succeeded)
    return;
  char Log[4096] = "";
  GetLog(Object, sizeof Log, nullptr, Log);
  fail(Action + ": " + Log);
}

GLuint compile(CleanupStack &Owner, const job::Shader &Shader) {
  GLuint Handle = glCreateShader(toStage(Shader.Stage));
  Owner.defer([=] { glDeleteShader(Handle); });
  std::string Source = readFile(Shader.File);
  const char *Text = Source.c_str();
  glShaderSource(Handle, 1, &Text, nullptr);
  glCompileShader(Handle);
  requireSuccess(Handle, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog,
                 "compiling the " + Shader.Stage + " shader");
  return Handle;
}

} // namespace

LinkedProgram::LinkedProgram(const job::Pipeline &Description)
    : Description(Description) {
  Cleanup.defer([this] { glDeleteProgram(Handle); });
  for (const job::Shader &Shader : Description.Shaders)
    glAttachShader(Handle, compile(Cleanup, Shader));
  glProgramParameteri(Handle, GL_PROGRAM_SEPARABLE,
                      Description.Shaders.size() == 1);
  glLinkProgram(Handle);
  requireSuccess(Handle, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog,
                 "linking");
}
