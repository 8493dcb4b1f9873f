//===- GLSL.cpp - Joins the GLSL target to the driver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the GLSL target to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Targets/GLSL.h"
#include "Backend.h"
#include "shaderopt/Analysis/Reflection.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;

namespace {

class GLSLBackend final : public Backend {
  Error write(const llvm::Module &M, const Interface &IF,
              const FeatureSet &Needs, const Job &J, SmallVectorImpl<char> &Out,
              DeclaredNames &Names) const override {
    // Nothing in the text, or in the reflection, would say which shader it is.
    if (IF.Stage == Stage::Library && J.Options.Entry.empty()) {
      const auto Quote = [](const EntryPoint &E) { return "'" + E.Name + "'"; };
      return makeError(
          wrongUsage(
              "GLSL holds one shader of a library; name it with --entry: {0}"),
          llvm::join(llvm::map_range(IF.EntryPoints, Quote), ", "));
    }
    llvm::raw_svector_ostream OS(Out);
    return glsl::write(M, IF, J.Env, Needs, OS,
                       J.Options.Reflect && J.Env.isOpenGL() ? &Names
                                                             : nullptr);
  }

  void reflect(const FeatureSet &Needs, const Job &J,
               Reflection &Reflected) const override {
    // The extensions of OpenGL are those of its language.
    if (!Reflected.IsForVulkan)
      if (const auto Names =
              expectedToOptional(glsl::getExtensions(Needs, J.Env)))
        llvm::append_range(Reflected.Extensions, *Names);
    llvm::sort(Reflected.Extensions);
  }
};

} // namespace

const Backend &shaderopt::getGLSLBackend() {
  static const GLSLBackend Instance;
  return Instance;
}
