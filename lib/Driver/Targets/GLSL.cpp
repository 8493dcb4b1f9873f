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
#include "Pipeline.h"
#include "Pipelines.h"
#include "shaderopt/IR/Library.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/OpenGL/AssignUnits.h"
#include "shaderopt/Transforms/OpenGL/CombineSamplers.h"
#include "shaderopt/Transforms/OpenGL/DropVulkanBindings.h"
#include "shaderopt/Transforms/OpenGL/ExpandSignedAtomics.h"
#include "shaderopt/Transforms/OpenGL/FlipPointCoord.h"
#include "shaderopt/Transforms/OpenGL/LinkTessellation.h"
#include "shaderopt/Transforms/OpenGL/LowerInstanceIndex.h"
#include "shaderopt/Transforms/OpenGL/LowerSampleInputs.h"
#include "shaderopt/Transforms/OpenGL/SplitVaryingArrays.h"
#include "shaderopt/Transforms/OpenGL/UnifyLocations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace shaderopt;

namespace {

class GLSLBackend final : public Backend {
  void addPasses(Pipeline &Passes, const Job &J) const override {
    const bool IsOpenGL = J.Env.isOpenGL();
    addLegalizationPasses(Passes, J);
    Passes.add(LinkTessellationPass(
        {J.Prev ? std::optional(J.Prev->Modes) : std::nullopt,
         /*LowerLeft=*/IsOpenGL, J.Options.Unlinked}));
    Passes.add(ExpandSignedAtomicsPass());
    Passes.add(UnifyLocationsPass());
    if (IsOpenGL) {
      Passes.add(FlipPointCoordPass());
      Passes.add(LowerInstanceIndexPass());
      Passes.add(LowerSampleInputsPass());
      Passes.add(SplitVaryingArraysPass());
      Passes.add(DropVulkanBindingsPass());
      Passes.add(CombineSamplersPass());
    }
    addInterfacePasses(Passes, J);
    if (IsOpenGL)
      Passes.add(AssignUnitsPass());
    addStructurizerPasses(Passes, J);
  }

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
