//===- OpenCL.cpp - OpenCL as an output -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the OpenCL target to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Targets/OpenCL.h"
#include "Backend.h"

using namespace shaderopt;

static constexpr OptionInfo Rows[] = {
    {"llvm-spirv", "path",
     "SPIRV-LLVM-Translator's program, in place of the one on PATH",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       O.OpenCL.Translator = V.Text;
       return Error::success();
     }},
};

namespace {

class OpenCLBackend final : public Backend {
  Error write(const llvm::Module &M, const Interface &IF,
              const FeatureSet &Needs, const Job &J, SmallVectorImpl<char> &Out,
              DeclaredNames &) const override {
    return opencl::write(M, J.Options.OpenCL, Out);
  }

  OptionGroup getOptions() const override { return {"OpenCL options", Rows}; }
};

} // namespace

const Backend &shaderopt::getOpenCLBackend() {
  static const OpenCLBackend Instance;
  return Instance;
}
