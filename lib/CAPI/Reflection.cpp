//===- Reflection.cpp - Reflection in the C interface ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts the reflection to the structures of the C interface.
///
//===----------------------------------------------------------------------===//

#include "Handles.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::capi;

// The enumerations of the two interfaces have the same order.
static_assert(to_underlying(Stage::Library) ==
              ShaderOptStageLibrary - ShaderOptStageVertex);
static_assert(to_underlying(RegisterClass::U) == ShaderOptRegisterU);
static_assert(to_underlying(Descriptor::ShaderRecord) == ShaderOptShaderRecord);
static_assert(to_underlying(Dimension::Subpass) == ShaderOptDimensionSubpass);
static_assert(to_underlying(ScalarType::Bool) == ShaderOptBool);

ShaderOptStage capi::wrap(Stage S) {
  return static_cast<ShaderOptStage>(
      ShaderOptStageVertex + to_underlying(std::min(S, Stage::Library)));
}

ShaderOptRegister capi::wrap(const SourceBinding &Source) {
  return {Source.IsCounter ? ShaderOptRegisterCounter
                           : static_cast<ShaderOptRegisterClass>(Source.Class),
          Source.Space, Source.Register};
}

static std::vector<ShaderOptVarying> wrap(ArrayRef<Varying> Varyings) {
  std::vector<ShaderOptVarying> Wrapped;
  for (const Varying &V : Varyings)
    Wrapped.push_back(
        {V.Name.c_str(), V.isBuiltin() ? getEnumName(V.Builtin).data() : "",
         V.Semantic.c_str(), V.SemanticIndex, V.Location, V.Component,
         V.Components, V.Rows, static_cast<ShaderOptScalarType>(V.Type)});
  return Wrapped;
}

ReflectionView::ReflectionView(const Reflection &R)
    : Shader{wrap(R.Stage),
             R.EntryPoints.empty() ? "" : R.EntryPoints.front().Name.c_str(),
             {},
             R.Modes.WaveSize,
             R.Modes.InputVertices,
             R.Modes.OutputVertices},
      Inputs(::wrap(R.Inputs)), Outputs(::wrap(R.Outputs)) {
  copy(R.Modes.WorkgroupSize, Shader.WorkgroupSize);
  StringSaver Texts(Memory);
  for (const ReflectedResource &One : R.Resources)
    Resources.push_back(
        {One.Name.c_str(), Texts.save(One.getSlot()).data(), wrap(One),
         wrap(One.CombinedSampler.value_or(SourceBinding())),
         static_cast<ShaderOptDescriptor>(One.Descriptor), One.Set, One.Binding,
         One.Count, One.Size, One.Stride,
         static_cast<ShaderOptDimension>(One.Dim),
         static_cast<ShaderOptScalarType>(One.TexelType), One.Layered,
         One.Multisampled, One.Shadow, One.Read, One.Written, One.Atomic});
  for (const SpecConstant &C : R.SpecConstants)
    SpecConstants.push_back({C.Name.c_str(), C.ID,
                             static_cast<ShaderOptScalarType>(C.Type),
                             C.Default});
  const std::array<ArrayRef<StringRef>, 4> Lists = {
      R.Features, R.VulkanFeatures, R.VulkanProperties, R.Extensions};
  for (const auto [Names, Out] : zip_equal(Lists, Requirements))
    for (const StringRef Name : Names)
      Out.push_back(Texts.save(Name).data());
}

const ShaderOptShader *ShaderOptGetShader(const ShaderOptResult *Result) {
  return Result->Reflected ? &Result->Reflected->Shader : nullptr;
}

const ShaderOptResource *ShaderOptGetResource(const ShaderOptResult *Result,
                                              size_t Index) {
  return Result->Reflected ? getOrNull(Result->Reflected->Resources, Index)
                           : nullptr;
}

const ShaderOptVarying *ShaderOptGetInputVarying(const ShaderOptResult *Result,
                                                 size_t Index) {
  return Result->Reflected ? getOrNull(Result->Reflected->Inputs, Index)
                           : nullptr;
}

const ShaderOptVarying *ShaderOptGetOutputVarying(const ShaderOptResult *Result,
                                                  size_t Index) {
  return Result->Reflected ? getOrNull(Result->Reflected->Outputs, Index)
                           : nullptr;
}

const ShaderOptSpecConstant *
ShaderOptGetSpecConstant(const ShaderOptResult *Result, size_t Index) {
  return Result->Reflected ? getOrNull(Result->Reflected->SpecConstants, Index)
                           : nullptr;
}

const char *ShaderOptGetRequirement(const ShaderOptResult *Result,
                                    ShaderOptRequirement Kind, size_t Index) {
  if (!Result->Reflected || Kind > ShaderOptRequiredExtension)
    return nullptr;
  const char *const *Name =
      getOrNull(Result->Reflected->Requirements[Kind], Index);
  return Name ? *Name : nullptr;
}
