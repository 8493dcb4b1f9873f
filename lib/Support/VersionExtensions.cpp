//===- VersionExtensions.cpp - Extensions by version ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks up the GLSL extensions that provide a feature, in
/// VersionExtensions.def.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/VersionExtensions.h"
#include "shaderopt/Support/Features.h"
#include "llvm/ADT/STLExtras.h"

using namespace shaderopt;

bool shaderopt::addVersionExtensions(Feature F, API A,
                                     SmallVectorImpl<StringRef> &Names) {
  using namespace features;
  bool Found = false;
  const auto Add = [&](API First, API Last, StringRef Name,
                       std::initializer_list<Feature> Gives) {
    if (A < First || A > Last || !llvm::is_contained(Gives, F))
      return;
    Found = true;
    if (!Name.empty() && !llvm::is_contained(Names, Name))
      Names.push_back(Name);
  };
#define FOR(...) {__VA_ARGS__}
#define GLSL_VERSION_EXTENSION(First, Last, Name, Gives)                       \
  Add(API::First, API::Last, Name, Gives);
#include "VersionExtensions.def"
#undef FOR
  return Found;
}

void shaderopt::limitToVersion(Environment &Env) {
  if (Env.has(Native::OpenFeatures))
    return;
  FeatureSet Unusable;
  SmallVector<StringRef> Names;
  for (const FeatureInfo &Info : FeatureTable)
    if (const Feature F = Info.Feature;
        Env.has(F) && !Device::getLeast(Env.API).has(F))
      Unusable.set(F, !addVersionExtensions(F, Env.API, Names));
  Env.set(Unusable, false);
}
