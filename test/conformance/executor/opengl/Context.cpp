//===- Context.cpp --------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Context.h.
///
//===----------------------------------------------------------------------===//

#include "Context.h"

#include <EGL/eglext.h>

#include <cstring>
#include <set>

namespace {

EGLDisplay openDisplay() {
  EGLDisplay Display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA,
                                             EGL_DEFAULT_DISPLAY, nullptr);
  if (Display == EGL_NO_DISPLAY)
    Display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  if (!eglInitialize(Display, nullptr, nullptr))
    fail("no EGL display");
  return Display;
}

/// Without it, a desktop context compiles the shaders of OpenGL ES, through
/// GL_ARB_ES3_2_compatibility.
bool hasES(EGLDisplay Display) {
  return std::strstr(eglQueryString(Display, EGL_CLIENT_APIS), "OpenGL_ES");
}

EGLContext createContext(EGLDisplay Display, bool IsES, EGLContext Shared) {
  const EGLint Attributes[][2] = {
      {EGL_CONTEXT_MAJOR_VERSION, IsES ? 3 : 4},
      {EGL_CONTEXT_MINOR_VERSION, IsES ? 2 : 5},
      {EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE},
      {EGL_NONE, EGL_NONE},
  };
  EGLContext Context =
      eglCreateContext(Display, EGL_NO_CONFIG_KHR, Shared, Attributes[0]);
  if (Context == EGL_NO_CONTEXT)
    fail(IsES ? "no OpenGL ES 3.2 context that shares objects with OpenGL"
              : "no OpenGL 4.5 core context");
  return Context;
}

/// Without clip control the shaders flip y, which also reverses the winding.
void setDirect3DConventions(const std::string &Name, bool IsES) {
  glDisable(GL_DITHER);
  if (IsES)
    return;
  if (Name == MainContext) {
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW);
  }
  if (Name != "es")
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void failOnError(GLenum Source, GLenum Type, GLuint, GLenum, GLsizei,
                 const GLchar *Message, const void *) {
  if (Source == GL_DEBUG_SOURCE_API && Type == GL_DEBUG_TYPE_ERROR)
    fail(Message);
}

std::string toString(const GLubyte *Text) {
  return reinterpret_cast<const char *>(Text);
}

std::set<std::string> listExtensions() {
  GLint Count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &Count);
  std::set<std::string> Names;
  for (GLint Index = 0; Index < Count; ++Index)
    Names.insert(toString(glGetStringi(GL_EXTENSIONS, Index)));
  return Names;
}

} // namespace

ContextSet::ContextSet() : Display(openDisplay()) {
  Cleanup.defer([this] {
    eglMakeCurrent(Display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(Display);
  });
  enter(MainContext);
}

void ContextSet::enter(const std::string &Name) {
  const auto [Entry, IsNew] = Contexts.try_emplace(Name, EGL_NO_CONTEXT);
  if (EGLContext Current = eglGetCurrentContext(); Current != EGL_NO_CONTEXT) {
    if (Current == Entry->second)
      return;
    glFinish();
    eglMakeCurrent(Display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  const bool IsES = Name == "es" && hasES(Display);
  eglBindAPI(IsES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  if (IsNew)
    Entry->second = createContext(Display, IsES, Contexts.at(MainContext));
  if (!eglMakeCurrent(Display, EGL_NO_SURFACE, EGL_NO_SURFACE, Entry->second))
    fail("cannot make the context '" + Name + "' current");
  if (!IsNew)
    return;
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(failOnError, nullptr);
  setDirect3DConventions(Name, IsES);
}

std::string ContextSet::deviceName() const {
  return toString(glGetString(GL_RENDERER)) + ", OpenGL " +
         toString(glGetString(GL_VERSION)) +
         (hasES(Display) ? ", with" : ", without") + " OpenGL ES contexts";
}

std::vector<std::string> ContextSet::features() const {
  const std::pair<const char *, const char *> ByExtension[] = {
      {"GL_AMD_gpu_shader_half_float", "float16"},
      {"GL_AMD_gpu_shader_int16", "int16"},
      {"GL_ARB_fragment_shader_interlock", "interlock"},
      {"GL_ARB_gpu_shader_int64", "int64"},
      {"GL_ARB_shader_stencil_export", "stencil_export"},
      {"GL_KHR_shader_subgroup", "wave"},
      {"GL_NV_compute_shader_derivatives", "compute_derivatives"},
      {"GL_NV_fragment_shader_barycentric", "barycentrics"},
      {"GL_NV_shader_atomic_float", "float_atomics"},
      {"GL_NV_shader_atomic_int64", "int64_atomics"},
  };
  std::set<std::string> Offered = listExtensions();
  std::vector<std::string> Names = {"float64"};
  for (auto [Extension, Feature] : ByExtension)
    if (Offered.count(Extension))
      Names.push_back(Feature);
  if (Offered.count("GL_KHR_shader_subgroup")) {
    GLint Size = 0;
    glGetIntegerv(GL_SUBGROUP_SIZE_KHR, &Size);
    Names.push_back("wave" + std::to_string(Size));
  }
  return Names;
}
