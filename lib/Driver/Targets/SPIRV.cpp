//===- SPIRV.cpp - The SPIR-V target in the driver ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the SPIR-V target to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Targets/SPIRV.h"
#include "Backend.h"

using namespace shaderopt;

namespace {
class SPIRVBackend final : public Backend {
  Error write(const llvm::Module &M, const Interface &IF,
              const FeatureSet &Needs, const Job &J, SmallVectorImpl<char> &Out,
              DeclaredNames &) const override {
    return spirv::write(M, IF, J.Env, Needs, Out);
  }

  Error link(ArrayRef<SmallVector<char, 0>> Modules,
             SmallVectorImpl<char> &Out) const override {
    return spirv::link(Modules, Out);
  }
};
} // namespace

const Backend &shaderopt::getSPIRVBackend() {
  static const SPIRVBackend Instance;
  return Instance;
}
