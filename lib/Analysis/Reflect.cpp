//===- Reflect.cpp - Makes the reflection ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the reflection from the parts of the interface that the output
/// declares.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/Reflect.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Library.h"
#include "shaderopt/Support/Features.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// Merges each view that shares its resource's descriptor into that resource.
static void mergeViews(const Interface &IF,
                       MutableArrayRef<ResourceUsage> Usage,
                       MutableArrayRef<ResourceNames> Names) {
  for (size_t I = Usage.size(); I--;) {
    const Resource &View = IF.Resources[I];
    if (View.AliasOf == Unassigned ||
        View.Descriptor != IF.Resources[View.AliasOf].Descriptor)
      continue;
    ResourceUsage &Whole = Usage[View.AliasOf];
    Whole.Read |= Usage[I].Read;
    Whole.Written |= Usage[I].Written;
    Whole.Atomic |= Usage[I].Atomic;
    for (const unsigned Sampler : Usage[I].Samplers)
      if (!is_contained(Whole.Samplers, Sampler))
        Whole.Samplers.push_back(Sampler);
    Usage[I].Declared = false;
    if (!Names.empty())
      append_range(Names[View.AliasOf].Declarations, Names[I].Declarations);
  }
}

static void addResources(const Module &M, const Interface &IF,
                         const Environment &Env,
                         MutableArrayRef<ResourceNames> Names,
                         Reflection &Result) {
  if (IF.Resources.empty())
    return;
  std::vector<ResourceUsage> Usage = findResourceUsage(M, IF);
  mergeViews(IF, Usage, Names);
  Result.Resources.reserve(Usage.size());
  for (const auto [Index, R, Use] : enumerate(IF.Resources, Usage)) {
    if (!Use.Declared)
      continue;
    ReflectedResource &Listed = Result.Resources.emplace_back(
        ReflectedResource{R, Use.Read, Use.Written, Use.Atomic});
    if (!Names.empty())
      Listed.GLSLNames = std::move(Names[Index]);
    // A block without an instance name is known by the name of its type.
    if (R.Name.empty() && R.Layout != Unassigned)
      Listed.Name = IF.Types[R.Layout].Name;
    Listed.HasCounter = R.Counter != Unassigned && Usage[R.Counter].Declared;
    if (R.Sampler != Unassigned)
      Listed.CombinedSampler = IF.Resources[R.Sampler];
    for (const unsigned Sampler : Use.Samplers)
      Listed.Samplers.push_back(IF.Resources[Sampler]);
    if (!Env.has(Native::ShaderInterface))
      Listed.Argument = R.Binding;
  }
}

static void addSorted(StringRef Name, std::vector<StringRef> &Names) {
  const auto Place = lower_bound(Names, Name);
  if (Place == Names.end() || *Place != Name)
    Names.insert(Place, Name);
}

static void addFeatures(const FeatureSet &Needs, const Environment &Env,
                        Reflection &Result) {
  append_range(Result.Features, getFeatureNames(Needs));
  Result.IsForVulkan = Env.isVulkan();
  if (!Result.IsForVulkan || Needs.empty())
    return;
  for (const FeatureInfo &Info : FeatureTable) {
    if (!Needs.has(Info.Feature))
      continue;
    if (Info.hasMember(Env.API))
      addSorted(Info.VulkanName, Info.Kind == FeatureKind::Property
                                     ? Result.VulkanProperties
                                     : Result.VulkanFeatures);
    if (Info.needsExtension(Env.API))
      addSorted(Info.VulkanExtension, Result.Extensions);
  }
}

Reflection shaderopt::reflect(const Module &M, Interface IF,
                              const Environment &Env, const FeatureSet &Needs,
                              bool ListsUnread, DeclaredNames Names) {
  Reflection Result;
  const Function *Main = M.getFunction(IF.EntryPoints.front().Name);
  // Source text is one shader, whatever held it, and its stage must be known.
  const bool IsWholeLibrary = Main && Main->hasFnAttribute(LibraryAttribute) &&
                              !Env.has(Native::SourceText);
  Result.Stage = IsWholeLibrary ? Stage::Library : IF.Stage;
  Result.Modes = IF.Modes;
  Result.CodeSize = IF.CodeSize;
  addResources(M, IF, Env, Names.Resources, Result);
  addFeatures(Needs, Env, Result);

  const BitVector Read = findUsedInputs(M, IF);
  Names.Inputs.resize(IF.Inputs.size());
  Names.Outputs.resize(IF.Outputs.size());
  Result.Inputs.reserve(IF.Inputs.size());
  for (auto [Index, V, Name] : enumerate(IF.Inputs, Names.Inputs)) {
    if (needsFirstVertex(V, Env) && Env.has(Native::DeclaredBindings))
      Result.FirstVertexUniform = FirstVertexLocation;
    if (ListsUnread || Read[Index]) {
      Result.Inputs.push_back(std::move(V));
      Result.InputNames.push_back(std::move(Name));
    }
  }
  Result.OutputNames = std::move(Names.Outputs);
  Result.Outputs = std::move(IF.Outputs);
  Result.EntryPoints = std::move(IF.EntryPoints);
  Result.Types = std::move(IF.Types);
  Result.SpecConstants = std::move(IF.SpecConstants);
  return Result;
}
