//===- GLSL.cpp - Joins the GLSL target to the driver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The passes of GLSL output.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Targets/GLSL.h"
#include "Backend.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Library.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace shaderopt;

namespace {

class GLSLBackend final : public Backend {
  Error write(llvm::Module &M, const Interface &IF, const Job &J,
              SmallVectorImpl<char> &Out) const override {
    // Nothing in the text, or in the reflection, would say which shader it is.
    if (IF.Stage == Stage::Library && J.Options.Entry.empty()) {
      const auto Quote = [](const EntryPoint &E) { return "'" + E.Name + "'"; };
      return makeError(
          "GLSL holds one shader of a library; name it with --entry: {0}",
          llvm::join(llvm::map_range(IF.EntryPoints, Quote), ", "));
    }
    // The text is one shader, whatever held it, and its stage must be known.
    M.getFunction(IF.EntryPoints.front().Name)->removeFnAttr(LibraryAttribute);
    llvm::raw_svector_ostream OS(Out);
    return glsl::write(M, IF, J.Env, OS);
  }
};

} // namespace

const Backend &shaderopt::getGLSLBackend() {
  static const GLSLBackend Instance;
  return Instance;
}
