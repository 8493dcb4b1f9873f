//===- Component.cpp - The components in this build -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lists the front ends and targets of this build, from rows that CMake writes,
/// and implements their default methods.
///
//===----------------------------------------------------------------------===//

#include "Backend.h"
#include "Frontend.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;

bool Job::mayFeedRasterizer() const {
  return !Next || Next->Stage == Stage::Pixel;
}

bool Job::rewritesResources() const {
  const BindingOptions &Bindings = Options.Bindings;
  return llvm::any_of(
             std::array{StateKey::TextureScale, StateKey::TextureUnnormalized,
                        StateKey::BufferOffset},
             [&](StateKey Key) { return Options.State.isAnySet(Key); }) ||
         Bindings.Callback ||
         llvm::any_of(Bindings.Rules,
                      [](const BindingRule &Rule) {
                        return Rule.Choice.Descriptor.has_value();
                      }) ||
         Options.ZeroSharedMemory ||
         llvm::is_contained(llvm::make_second_range(Options.Workarounds), true);
}

bool Job::rewritesVaryings() const {
  return IsLinked || Prev || Next || !Options.State.empty() ||
         Options.ClipSpace.any() || !Options.StreamOutput.empty() ||
         !Options.InputPlaces.empty() || Options.OutputPlaces;
}

Error Backend::link(ArrayRef<SmallVector<char, 0>>,
                    SmallVectorImpl<char> &) const {
  return makeError(
      wrongUsage("this target holds one entry point; choose it with --entry"));
}

Error Frontend::scan(ArrayRef<uint8_t>, ShaderScan &) const {
  return makeError(
      wrongUsage("only Direct3D bytecode can be scanned; use --reflect"));
}

Error Frontend::lower(ArrayRef<uint8_t>, const Job &, ShaderBuilder &,
                      Interface &) const {
  return makeError(unsupported("this format can only be disassembled"));
}

SmallVector<BuiltFrontend, 8> shaderopt::getBuiltFrontends() {
  return {
#define SHADEROPT_FRONTENDS(Name) {InputFormat::Name, get##Name##Frontend},
#include "Frontends.def"
#undef SHADEROPT_FRONTENDS
  };
}

SmallVector<BuiltBackend, 4> shaderopt::getBuiltBackends() {
  return {
#define SHADEROPT_TARGETS(Name) {OutputFormat::Name, get##Name##Backend},
#include "Targets.def"
#undef SHADEROPT_TARGETS
  };
}

Expected<const Frontend &> shaderopt::findFrontend(InputFormat Format) {
  for (const BuiltFrontend &Built : getBuiltFrontends())
    if (Built.Format == Format)
      return Built.Get();
  return makeError(unsupported("this build has no {0} front end"),
                   getName(Format));
}

Expected<const Backend &> shaderopt::findBackend(OutputFormat Format) {
  for (const BuiltBackend &Built : getBuiltBackends())
    if (Built.Format == Format)
      return Built.Get();
  return makeError(unsupported("this build has no {0} target"),
                   getName(Format));
}
