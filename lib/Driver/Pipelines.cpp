//===- Pipelines.cpp - The passes of a translation ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lists every pass that a translation runs, in order. The options and the
/// description of the target decide which of them are needed.
///
/// A build may leave out a group of passes together with the front end or
/// target that needs it. PassHeaders.inc defines a macro for each group that is
/// there.
///
//===----------------------------------------------------------------------===//

#include "Pipelines.h"
#include "LLVMPasses.h"
#include "PassHeaders.inc"
#include "Pipeline.h"
#include "shaderopt/Analysis/DrawCFG.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/IR/Interface.h"

using namespace llvm;
using namespace shaderopt;

/// These change the loops, so they come before convergence is marked.
static void addBarrierPasses(Pipeline &Passes, const Job &J, bool IsMaxwell) {
  const StateOptions &State = J.Options.State;
  if (State.isSet(StateKey::LateBarriers)
          ? !State.mayBeOn(StateKey::LateBarriers)
          : !IsMaxwell)
    return;
  // Maxwell's front end expands its calls itself.
  if (!IsMaxwell)
    Passes.add(InlineCallsPass());
  Passes.add(GatherBarriersPass());
}

/// Adds the workarounds for faults of games. Those that DXVK applies to all
/// DXBC, or vkd3d-proton to all DXIL, are on by default for that format.
static void addWorkaroundPasses(Pipeline &Passes, InputFormat Format,
                                const Job &J) {
  const auto Uses = [&](Workaround Which, bool ByDefault = false) {
    return is_contained(make_first_range(J.Options.Workarounds), Which)
               ? J.Env.uses(Which)
               : ByDefault;
  };
  const bool IsDXBC = Format == InputFormat::DXBC,
             IsDXIL = Format == InputFormat::DXIL;
  if (Uses(Workaround::Precise))
    Passes.add(ForcePrecisePass());
  if (!Uses(Workaround::FusedMad, !IsDXIL))
    Passes.add(SplitPreciseMadPass());
  if (Uses(Workaround::NativeMin16,
           (IsDXBC || IsDXIL) && J.Env.Present.has(Feature::Float16)))
    Passes.add(NarrowRelaxedPass());
  if (Uses(Workaround::NonUniform))
    Passes.add(ForceNonUniformPass());
  if (const BarrierOptions Barriers = {Uses(Workaround::SharedBarriers),
                                       Uses(Workaround::UAVBarriers)};
      Barriers.Shared || Barriers.UAVs) {
    Passes.add(InlineCallsPass());
    Passes.add(InsertBarriersPass(Barriers));
  }
  if (Uses(Workaround::ZeroSharedMemory, IsDXBC || J.Options.ZeroSharedMemory))
    Passes.add(ZeroSharedMemoryPass());
}

void shaderopt::addFrontEndPasses(Pipeline &Passes, InputFormat Format,
                                  const Job &J) {
  const bool IsDirect3D = is_contained(
      {InputFormat::D3DBC, InputFormat::DXBC, InputFormat::DXIL}, Format);
  const bool IsMaxwell = Format == InputFormat::Maxwell;
#ifdef SHADEROPT_HAS_MAXWELL_PASSES
  if (IsMaxwell) {
    // An XMAD may hide the base of an address, or constant texel offsets.
    Passes.add(maxwell::RecoverMultipliesPass());
    Passes.add(maxwell::TraceBuffersPass(J.Options.Maxwell.Host));
    Passes.add(maxwell::TraceHandlesPass(J.Options.Maxwell.Host));
    Passes.add(maxwell::CancelHalvesPass());
    Passes.add(maxwell::CancelPerspectivePass());
    Passes.add(maxwell::RecoverDerivativesPass());
    Passes.add(InitializePositionPass());
    Passes.add(InitializeOutputsPass());
    Passes.add(maxwell::OrderOutputsPass());
  }
#endif
#ifdef SHADEROPT_HAS_VENDOR_PASSES
  if (Format == InputFormat::DXBC || Format == InputFormat::DXIL) {
    Passes.add(DecodeAGSPass());
    Passes.add(DecodeNVAPIPass(J.Options.NVAPISlot));
  }
  if (Format == InputFormat::DXIL)
    Passes.add(LowerHitObjectsPass());
#endif
  addBarrierPasses(Passes, J, IsMaxwell);
  addWorkaroundPasses(Passes, Format, J);
  Passes.add(MarkConvergencePass());
  if (Format == InputFormat::DXIL)
    Passes.add(InitializePositionPass());
  // Games rely on these where SPIR-V leaves the result undefined.
  if (IsDirect3D || IsMaxwell) {
    Passes.add(HoistDerivativesPass());
    if (Format != InputFormat::D3DBC)
      Passes.add(GuardIndicesPass({J.Env.has(Trait::SafeSharedLoads)}));
  }
#ifdef SHADEROPT_HAS_HULL_PASSES
  if (Format == InputFormat::DXBC) {
    Passes.add(NormalizeControlPointsPass());
    Passes.add(FlattenHullPhasesPass());
    Passes.add(LowerIndexRangesPass());
    Passes.add(InitializePositionPass());
  }
#endif
  // The arithmetic of shader models 1 to 3 stays in vectors.
  if (IsDirect3D && !J.Options.ForReading)
    Passes.add(SplitPositionMathPass({/*Fuse=*/Format != InputFormat::D3DBC}));
}

static void addStatePasses(Pipeline &Passes, const Job &J) {
  StateOptions State = J.Options.State;
  // The default source of the sample count depends on the target, so keep it.
  State.KeepsSampleCount = true;
  // Printed IR keeps its `state` operations for a later run to settle.
  if (!State.empty() || !isShaderIR(J.Options.Target))
    Passes.add(LowerStatePass(State));
  if (State.empty())
    return;
  Passes.add(SamplerStatePass(State));
  if (any_of(std::array{StateKey::TextureScale, StateKey::TextureUnnormalized,
                        StateKey::BufferOffset},
             [&](StateKey Key) { return State.isAnySet(Key); })) {
    Passes.add(InlineCallsPass());
    Passes.add(ResolveHandlesPass());
    // The shader's coordinates count the texels of the size that it sees.
    Passes.add(NormalizeCoordinatesPass(State));
    Passes.add(TextureScalePass(State));
    Passes.add(BufferOffsetsPass(State));
  }
  // The viewport's size is in the host's pixels, so the mirror comes first at
  // run time.
  Passes.add(ResolutionScalePass(State));
  Passes.add(WindowOriginPass(State));
  Passes.add(ScaledAttributesPass(State));
  Passes.add(EarlyTestsPass(State));
  Passes.add(PointSpritePass(State));
  Passes.add(FlatShadingPass(State));
  if (J.mayFeedRasterizer()) {
    // The planes clip the position that the shader gave.
    Passes.add(ClipPlanesPass(State));
    Passes.add(HalfPixelPass(State));
  }
  Passes.add(PointSizePass(State));
  // Dual source comes first, so that both sources get target 0's swizzle. The
  // swizzle comes last, since fog and the alpha test need the true colours.
  Passes.add(DualSourcePass(State));
  Passes.add(FogPass(State));
  Passes.add(AlphaTestPass(State));
  Passes.add(OutputSwizzlePass(State));
}

void shaderopt::addNeighbourPasses(Pipeline &Passes,
                                   const StateOptions &State) {
  if (State.isSet(StateKey::FlatShading))
    Passes.add(FlatShadingPass(State));
}

void shaderopt::addOptionPasses(Pipeline &Passes, const Job &J) {
  const TranslateOptions &Options = J.Options;
  // Only shader IR has not been through a front end, which does all of these.
  if (J.Input.empty()) {
    if (!Options.Entry.empty())
      Passes.add(SelectEntryPass(Options.Entry));
    addBarrierPasses(Passes, J, /*IsMaxwell=*/false);
    addWorkaroundPasses(Passes, InputFormat::LLVM, J);
    Passes.add(MarkConvergencePass());
  }
  if (Options.OutputEntry.any())
    Passes.add(SetUpEntryPass(Options.OutputEntry));
  // Stream output captures the outputs before state adjusts them.
  if (!Options.StreamOutput.empty())
    Passes.add(StreamOutputPass(Options.StreamOutput));
#ifdef SHADEROPT_HAS_D3D12_PASSES
  if (J.Prev && J.Prev->Stage == Stage::Mesh && !J.IsLinked)
    Passes.add(LinkToMeshPass(J.Prev->Outputs));
  if (!Options.RootSignature.empty()) {
    Passes.add(InlineCallsPass());
    Passes.add(ResolveHandlesPass());
    addRootSignaturePass(Passes, J);
  }
#endif
  addStatePasses(Passes, J);
  if (!Options.InputPlaces.empty())
    Passes.add(PlaceVaryingsPass({/*AreOutputs=*/false, Options.InputPlaces}));
  if (Options.OutputPlaces)
    Passes.add(PlaceVaryingsPass({/*AreOutputs=*/true, *Options.OutputPlaces}));
  if (!J.IsLinked)
    return;
  Passes.add(AssignLocationsPass());
  if (J.Prev)
    Passes.add(LinkInputsPass(J.Prev->Outputs));
}

/// What the next stage may read.
static std::vector<Varying> getNextInputs(const Job &J) {
  std::vector<Varying> Inputs = J.Next->Inputs;
  // A stage that is translated apart may yet be given the state for fog.
  if (!J.IsLinked)
    Inputs.emplace_back().Semantic = FogSemantic;
  return Inputs;
}

/// Adds what plugins have registered at LLVM's extension points. A pipeline of
/// LLVM's own has those points in it.
static void addExtensions(Pipeline &Passes, const Job &J,
                          ExtensionPlace Place) {
  if ((J.Options.ExtendPassBuilder || J.Extensions) && !J.Options.Passes &&
      (J.Extensions || J.Options.Level != OptLevel::O3))
    Passes.add(ForeignPipelinePass(J, Place));
}

void shaderopt::addLevelPasses(Pipeline &Passes, const Job &J) {
  const TranslateOptions &Options = J.Options;
  const bool Optimizes = !Options.Passes && Options.Level != OptLevel::O0;
  addExtensions(Passes, J, ExtensionPlace::BeforeLevel);
  if (Options.Passes)
    Passes.add(ForeignPipelinePass(J, *Options.Passes));
  if (Optimizes) {
    Passes.add(InlineCallsPass());
    Passes.add(ForwardCopiesPass());
    Passes.add(SimplifyPass());
  }
  if (J.Next && !J.Next->Promises.OpenInputs && (Optimizes || J.IsLinked)) {
    Passes.add(PruneOutputsPass(getNextInputs(J)));
    if (Optimizes)
      Passes.add(SimplifyPass());
  }
  if (Optimizes && Options.Level == OptLevel::O2)
    Passes.add(LLVMOptimizerPass(J.Instrumentation));
  if (Optimizes && Options.Level == OptLevel::O3) {
    Passes.add(ForeignPipelinePass(J, "default<O3>"));
    Passes.add(SimplifyPass());
  }
  addExtensions(Passes, J, ExtensionPlace::AfterLevel);
}

void shaderopt::addOptimizationPasses(Pipeline &Passes, const Job &J) {
  addOptionPasses(Passes, J);
  addLevelPasses(Passes, J);
}

static SpreadOptions getSpreadOptions(const Environment &Env) {
  SpreadOptions Options;
  for (size_t Kind = 0; Kind != Options.Kept.size(); ++Kind) {
    const auto Takes = [&](bool NonUniform) {
      const auto Needed = getIndexingFeature(Descriptor(Kind), NonUniform);
      return !Needed || Env.has(*Needed);
    };
    Options.Kept[Kind] =
        Env.has(Native::NonUniformIndices) && Takes(/*NonUniform=*/true);
    Options.Constant[Kind] =
        !Env.has(Native::OpenFeatures) && !Takes(/*NonUniform=*/false);
  }
  return Options;
}

/// Makes any shader IR legal, but for its control flow and its interface.
static void addLegalizationPasses(Pipeline &Passes, const Job &J) {
  const Environment &Env = J.Env;
  if (J.Options.Level != OptLevel::O0)
    Passes.add(DropIdleClampsPass(Env));
  Passes.add(LegalizePass({Env.has(Native::SaturatingConversions)}));
  if (J.Options.Level != OptLevel::O0)
    Passes.add(InferNonUniformPass());
#ifdef SHADEROPT_HAS_READABILITY_PASSES
  if (J.Options.ForReading)
    Passes.add(DropExactnessPass());
#endif
  Passes.add(ExpandOperationsPass(Env));
  if (!Env.has(Feature::Float64) || !Env.has(Feature::Int64) ||
      !Env.has(Feature::Precise))
    Passes.add(Emulate64BitPass(Env));
  if (Env.has(Native::SourceText))
    Passes.add(ExpandFunctionsPass(Env));
  Passes.add(DropResidencyPass(Env));
  if (Env.has(Native::ShaderInterface)) {
    Passes.add(GuardControlPointsPass());
    if (!Env.has(Feature::SafeBuffers) || !Env.has(Feature::RobustBuffers) ||
        !Env.has(Feature::RobustImages))
      Passes.add(GuardAccessesPass(Env));
  }
  if (const SpreadOptions Spread = getSpreadOptions(Env); !Spread.Kept.all())
    Passes.add(SpreadIndicesPass(Spread));
  if (J.Options.Level == OptLevel::O0)
    return;
  Passes.add(FitAccessesPass());
  // People read source text best in the order in which it was written.
  if (!Env.has(Native::SourceText)) {
    Passes.add(PlaceValuesPass());
    Passes.add(ExposeLoopBoundsPass());
  }
#ifdef SHADEROPT_HAS_READABILITY_PASSES
  if (Env.has(Native::SourceText)) {
    Passes.add(IndexMembersPass());
    Passes.add(RecoverMatricesPass());
    Passes.add(RecoverFunctionsPass());
  }
#endif
  // Drivers take vectors apart again: they only make output short and readable.
  if (J.Options.Level >= OptLevel::O2 || Env.has(Native::SourceText))
    Passes.add(VectorizePass());
}

static std::optional<Modes> getHullModes(const Job &J) {
  return J.Prev ? J.Prev->Modes : J.Options.HullModes;
}

/// Writes what the environment lacks in terms of what it has.
static void addEmulationPasses(Pipeline &Passes, const Job &J) {
  const Environment &Env = J.Env;
#ifdef SHADEROPT_HAS_OPENGL_PASSES
  if (!Env.has(Native::HullTessellationModes))
    Passes.add(LinkTessellationPass(
        {getHullModes(J),
         /*LowerLeft=*/!Env.has(Native::UpperLeftOrigin), J.Options.Unlinked}));
  if (!Env.has(Native::AtomicsOfEitherSign))
    Passes.add(ExpandSignedAtomicsPass());
  if (!Env.has(Native::MixedLocations))
    Passes.add(UnifyLocationsPass());
  if (!Env.has(Native::UpperLeftOrigin))
    Passes.add(FlipPointCoordPass());
  if (!Env.has(Native::InstanceIndex))
    Passes.add(LowerInstanceIndexPass(Env));
  if (!Env.has(Native::LinksByLocation)) {
    Passes.add(LowerSampleInputsPass());
    Passes.add(SplitVaryingArraysPass(Env));
  }
  if (!Env.has(Native::Textures1D))
    Passes.add(Lower1DTexturesPass());
  if (!Env.has(Native::ShadowLod))
    Passes.add(ExpandSamplingPass(Env));
  if (!Env.has(Native::SeparateSamplers))
    Passes.add(CombineSamplersPass());
#endif
  if (!Env.has(Feature::Demote))
    Passes.add(EmulateDemotePass());
  Passes.add(ChooseModesPass(Env));
}

/// Changes the interface where the device needs that. Some of this changes what
/// is legal.
static void addFittingPasses(Pipeline &Passes, const Job &J) {
  const Environment &Env = J.Env;
  Passes.add(FitResourcesPass(Env));
#ifdef SHADEROPT_HAS_OPENGL_PASSES
  if (!Env.has(Native::DescriptorSets))
    Passes.add(DropVulkanBindingsPass());
#endif
  if (!Env.has(Feature::OutputLayer) || !Env.has(Feature::OutputViewport))
    Passes.add(ForwardBuiltinsPass(Env));
  if (J.mayFeedRasterizer() && !Env.has(Native::HostPointSize) &&
      !Env.Present.has(Feature::DefaultPointSize))
    Passes.add(DefaultPointSizePass(
        {!Env.has(Feature::LatePointSize),
         getHullModes(J).value_or(Modes()).OutputPrimitive ==
             Primitive::Points}));
}

static void addPlacementPasses(Pipeline &Passes, const Job &J) {
  Passes.add(InferCoherencePass());
  const BindingOptions &Given = J.Options.Bindings;
  const bool NeedsTexelReads =
      !J.Env.has(Feature::StorageBuffers) && J.Env.has(Feature::TexelBuffers);
  if (!Given.hasLayout() && !Given.placesAny() && !NeedsTexelReads)
    return;
  BindingOptions Bindings = Given, Layout;
  Bindings.TexelReads |= NeedsTexelReads;
  Layout.SeparateNameSpaces = Bindings.SeparateNameSpaces =
      !J.Env.has(Native::DescriptorSets);
  Layout.Ranges.swap(Bindings.Ranges);
  Layout.PushRanges.swap(Bindings.PushRanges);
  if (Given.hasLayout())
    Passes.add(ApplyLayoutPass(std::move(Layout)));
  if (Bindings.placesAny())
    Passes.add(PlaceResourcesPass(std::move(Bindings)));
}

/// Gives the remaining resources their bindings, and varyings their locations.
static void addNumberingPasses(Pipeline &Passes, const Job &J) {
  if (J.Env.has(Native::DescriptorSets))
    Passes.add(AssignBindingsPass(J.Options.Bindings));
#ifdef SHADEROPT_HAS_OPENGL_PASSES
  else
    Passes.add(AssignUnitsPass(J.Env));
#endif
  Passes.add(AssignLocationsPass());
#ifdef SHADEROPT_HAS_OPENGL_PASSES
  if (!J.Env.has(Native::OpenFeatures))
    Passes.add(AssumeImageFormatsPass());
  if (!J.Env.has(Native::PixelInterpolation))
    Passes.add(MatchInterpolationPass(
        getInterpolationOptions(J.Next, !J.Env.has(Feature::NoPerspective))));
  if (!J.Env.has(Native::LinksByLocation))
    Passes.add(PadVaryingsPass(
        getPaddingOptions(J.Prev, J.Env.getSafeLimit(Limit::GeometryOutputs),
                          !J.Env.has(Native::EnhancedLayouts))));
#endif
}

/// No pass may change the control flow after these.
static void addStructurizerPasses(Pipeline &Passes, const Job &J) {
  if (J.Graphs)
    Passes.add(DrawCFGPass(*J.Graphs, "before"));
  Passes.add(StructurizePass(/*KeepMarkers=*/false));
  Passes.add(DropStrayAccessesPass());
  Passes.add(SpreadPrecisionPass());
  if (J.Graphs)
    Passes.add(DrawCFGPass(*J.Graphs, "after"));
}

static ClipSpaceOptions getClipSpace(const Job &J) {
  ClipSpaceOptions ClipSpace =
      J.mayFeedRasterizer() ? J.Options.ClipSpace : ClipSpaceOptions();
  ClipSpace.UnsignedHost = ClipSpace.SignedDepth && isVulkan(J.Env.API);
  if (J.Env.has(Native::ClipControl) || J.Options.ClipSpace.KeepsDepth)
    return ClipSpace;
  // Stages that are translated apart must agree on the position between them,
  // whichever of them is told of the other.
  ClipSpace.SignedDepth = !J.IsLinked || J.mayFeedRasterizer();
  ClipSpace.SignedInputs = !J.IsLinked;
  return ClipSpace;
}

void shaderopt::addEarlyTargetPasses(Pipeline &Passes, const Job &J) {
  if (J.Env.Language != Language::SPIRV)
    Passes.add(CheckKeptSPIRVPass(J.Env));
  Passes.add(DeclareSampleRatePass());
  // A caller of writeShader may have run its own passes in place of ours.
  StateOptions State = J.Options.State;
  State.KeepsSampleCount = J.Env.has(Native::SampleCount);
  Passes.add(LowerStatePass(std::move(State)));
  Passes.add(InlineCallsPass());
  if (const ClipSpaceOptions ClipSpace = getClipSpace(J); ClipSpace.any())
    Passes.add(AdjustClipSpacePass(ClipSpace));
  const bool HasInterface = J.Env.has(Native::ShaderInterface);
  if (HasInterface)
    addFittingPasses(Passes, J);
  addLegalizationPasses(Passes, J);
  if (HasInterface) {
    addEmulationPasses(Passes, J);
    addPlacementPasses(Passes, J);
  }
}

void shaderopt::addLateTargetPasses(Pipeline &Passes, const Job &J) {
  if (J.Env.has(Native::ShaderInterface)) {
    addNumberingPasses(Passes, J);
  } else {
#ifdef SHADEROPT_HAS_OPENCL_PASSES
    Passes.add(AssignArgumentsPass());
    Passes.add(ExpandMathPass());
#endif
  }
  if (!J.Env.has(Native::UnstructuredControlFlow))
    addStructurizerPasses(Passes, J);
  if (J.Env.has(Native::ShaderInterface))
    Passes.add(ChooseViewsPass(J.Env));
  if (J.Env.Language == Language::SPIRV)
    Passes.add(CheckKeptSPIRVPass(J.Env));
}

void shaderopt::addTargetPasses(Pipeline &Passes, const Job &J) {
  addEarlyTargetPasses(Passes, J);
  addLateTargetPasses(Passes, J);
}

void shaderopt::addKernelPasses(Pipeline &Passes, const Job &) {
#ifdef SHADEROPT_HAS_OPENCL_PASSES
  Passes.add(MakeKernelPass());
#endif
}
