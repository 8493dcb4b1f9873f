//===- Requirements.cpp - What a shader needs -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the device features that a shader needs, by the appendix of the Vulkan
/// specification on the SPIR-V environment. What an operation always needs is
/// in its TableGen record. This file handles what depends on operands, types
/// and the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/SPIRV/Capabilities.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

namespace {

class FeatureFinder {
public:
  FeatureFinder(const Module &M, const Interface &IF, const Environment &Env)
      : M(M), IF(IF), Env(Env) {}

  FeatureSet run();
  /// What \p I needs, with the resource or the varying that it names.
  FeatureSet runOn(const Instruction &I);

private:
  void need(Feature F, bool If = true) {
    if (If)
      Needs.set(F);
  }
  const Resource *getResource(const Value *Handle) const {
    const auto *Bound = dyn_cast<HandleOp>(Handle);
    return Bound ? &IF.Resources[Bound->getResource()] : nullptr;
  }

  void addScalar(bool IsFloat, unsigned Bits);
  void addType(const Type *T);
  void addTypes();
  void addStorage(Descriptor Kind, unsigned Bits);
  void addMembers(const Resource &R);
  void addResource(const Resource &R);
  void addBuiltin(Builtin Kind, bool IsOutput);
  void addVarying(const Varying &V, bool IsOutput);
  void addModes();
  void addStage();
  void addAtomic(OpCode Code, AtomicKind Kind, const Type *T);
  void addSampling(const Value *Texture, const Value *Compare,
                   const Value *Coord, const Value *Lod, const Value *Bias);
  void addTexelAccess(const CallInst &Call, Feature WithoutFormat);
  void addRayFlags(const Value *Flags);
  void addCall(const CallInst &Call, OpCode Code);
  void addDeclaration(const Function &F, OpCode Code);
  void addOperation(const Function &F, OpCode Code);

  const Module &M;
  const Interface &IF;
  const Environment &Env;
  FeatureSet Needs;
};

} // namespace

std::optional<Feature> shaderopt::getIndexingFeature(Descriptor Kind,
                                                     bool NonUniform) {
#define INDEXING(Kinds)                                                        \
  NonUniform ? Feature::NonUniform##Kinds : Feature::Dynamic##Kinds
  switch (Kind) {
  case Descriptor::UniformBuffer:
    return INDEXING(UniformBuffers);
  case Descriptor::StorageBuffer:
    return INDEXING(StorageBuffers);
  case Descriptor::UniformTexelBuffer:
    return INDEXING(UniformTexelBuffers);
  case Descriptor::StorageTexelBuffer:
    return INDEXING(StorageTexelBuffers);
  case Descriptor::SampledImage:
  case Descriptor::Sampler:
  case Descriptor::CombinedImageSampler:
    return INDEXING(SampledImages);
  case Descriptor::StorageImage:
    return INDEXING(StorageImages);
  case Descriptor::InputAttachment:
    return INDEXING(InputAttachments);
  default:
    return std::nullopt;
  }
#undef INDEXING
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

void FeatureFinder::addScalar(bool IsFloat, unsigned Bits) {
  need(Feature::Int8, Bits == 8);
  need(IsFloat ? Feature::Float16 : Feature::Int16, Bits == 16);
  need(IsFloat ? Feature::Float64 : Feature::Int64, Bits == 64);
}

void FeatureFinder::addType(const Type *T) {
  if (T->isFloatingPointTy() || T->isIntegerTy())
    addScalar(T->isFloatingPointTy(), T->getScalarSizeInBits());
  for (const Type *Part : T->subtypes())
    addType(Part);
}

void FeatureFinder::addTypes() {
  // A shader has few types, so a small cache avoids nearly all repeated work.
  std::array<const Type *, 32> Seen = {};
  const auto Add = [&](const Type *T) {
    if (std::exchange(
            Seen[DenseMapInfo<const Type *>::getHashValue(T) % Seen.size()],
            T) != T)
      addType(T);
  };
  for (const GlobalVariable &Variable : M.globals())
    if (!Variable.use_empty())
      Add(Variable.getValueType());
  for (const Function &F : M) {
    if (!F.use_empty())
      for (const Type *T : F.getFunctionType()->subtypes())
        Add(T);
    for (const Instruction &I : instructions(F)) {
      Add(I.getType());
      // The operand may be a constant, which no instruction makes.
      if (isa<CastInst, CmpInst, StoreInst>(I))
        Add(I.getOperand(0)->getType());
      else if (const auto *Variable = dyn_cast<AllocaInst>(&I))
        Add(Variable->getAllocatedType());
    }
  }
}

//===----------------------------------------------------------------------===//
// The interface
//===----------------------------------------------------------------------===//

void FeatureFinder::addStorage(Descriptor Kind, unsigned Bits) {
  if (Bits >= 32 || !Env.has(Native::ShaderInterface))
    return;
  if (Kind == Descriptor::UniformBuffer)
    need(Bits == 16 ? Feature::Uniforms16 : Feature::Uniforms8);
  else if (Kind == Descriptor::PushConstants)
    need(Bits == 16 ? Feature::PushConstants16 : Feature::PushConstants8);
  else
    need(Bits == 16 ? Feature::Storage16 : Feature::Storage8);
}

void FeatureFinder::addMembers(const Resource &R) {
  const Descriptor Kind = R.Descriptor;
  const unsigned Layout = R.View.Layout;
  // A type refers only to those before it.
  BitVector Reached(Layout + 1);
  Reached.set(Layout);
  for (int Index = int(Layout); Index >= 0; Index = Reached.find_prev(Index)) {
    const DataType &T = IF.Types[Index];
    for (const DataMember &Member : T.Members)
      if (T.Kind == DataKind::Struct)
        Reached.set(Member.Type);
    if (T.Kind == DataKind::Array)
      Reached.set(T.Element);
    if (T.Kind == DataKind::Numeric && T.Scalar != ScalarType::Bool) {
      // Kept SPIR-V says itself whether it computes with such a member.
      if (!R.Declaration)
        addScalar(isFloat(T.Scalar), getBitWidth(T.Scalar));
      addStorage(Kind, getBitWidth(T.Scalar));
    }
  }
  const bool IsUniform = Kind == Descriptor::UniformBuffer;
  if (!Env.has(Native::ScalarBlocks) ||
      (IsUniform && isAllowedInVulkan(IF, Layout, LayoutRules::Std140)))
    return;
  if (!isAllowedInVulkan(IF, Layout, LayoutRules::Std430))
    need(Feature::ScalarLayout);
  else if (IsUniform)
    need(Feature::Std430Uniforms);
}

static bool isExtendedFormat(ImageFormat Format) {
  using F = ImageFormat;
  return !is_contained({F::Unknown, F::Rgba32f, F::Rgba16f, F::R32f, F::Rgba8,
                        F::Rgba8Snorm, F::Rgba32i, F::Rgba16i, F::Rgba8i,
                        F::R32i, F::Rgba32ui, F::Rgba16ui, F::Rgba8ui, F::R32ui,
                        F::R64ui, F::R64i},
                       Format);
}

void FeatureFinder::addResource(const Resource &R) {
  need(Feature::UnboundedArrays, R.Count == 0);
  if (R.Descriptor == Descriptor::AccelerationStructure)
    need(Feature::RayQuery, IF.Stage != Stage::Library);
  // Vulkan asks whether a resource is declared writable, not if it is written.
  if (R.isStorageImage() ? !R.ReadOnly : R.isBuffer() && R.Writable) {
    need(Feature::PixelStores, IF.Stage == Stage::Pixel);
    need(Feature::VertexStores, is_contained({Stage::Vertex, Stage::Hull,
                                              Stage::Domain, Stage::Geometry},
                                             IF.Stage));
  }
  if (R.isBuffer() && R.View.Layout != Unassigned)
    addMembers(R);
  // On a device without these, a pass has guarded the accesses.
  if (IF.Promises.RobustAccess && R.hasBinding() &&
      (R.isBuffer() || R.Dim == Dimension::Buffer) &&
      Env.has(Feature::SafeBuffers)) {
    need(Feature::SafeBuffers);
    need(Feature::RobustBuffers, Env.has(Feature::RobustBuffers));
  }
  need(Feature::StorageBuffers, R.Descriptor == Descriptor::StorageBuffer);
  if (!R.hasTexels())
    return;
  need(Feature::Images, R.isStorageImage());
  need(Feature::TexelBuffers, R.Dim == Dimension::Buffer);
  need(R.Layered ? Feature::MultisampledArrays : Feature::MultisampledTextures,
       R.Multisampled);
  need(Feature::CubeArrays, R.Dim == Dimension::Cube && R.Layered);
  need(Feature::ImageInt64Atomics, getBitWidth(R.TexelType) == 64);
  addScalar(isFloat(R.TexelType), getBitWidth(R.TexelType));
  need(Feature::MultisampledImages, R.isStorageImage() && R.Multisampled);
  need(Feature::ExtendedFormats,
       R.isStorageImage() && isExtendedFormat(R.Format));
}

void FeatureFinder::addBuiltin(Builtin Kind, bool IsOutput) {
  const Stage S = IF.Stage;
  const bool IsEarly = IsOutput && (S == Stage::Vertex || S == Stage::Domain);
  switch (Kind) {
  case Builtin::PointSize:
    return need(Feature::LatePointSize,
                S == Stage::Hull || S == Stage::Domain || S == Stage::Geometry);
  case Builtin::ClipDistance:
    return need(Feature::ClipDistance);
  case Builtin::CullDistance:
    return need(Feature::CullDistance);
  case Builtin::BaseVertex:
    // A uniform that the host sets anyway can stand in for it.
    if (!Env.has(Native::FirstVertex) && !Env.has(Feature::DrawParameters))
      return;
    [[fallthrough]];
  case Builtin::BaseInstance:
  case Builtin::DrawIndex:
    return need(Feature::DrawParameters, S == Stage::Vertex);
  case Builtin::ViewIndex:
    return need(Feature::MultiView);
  case Builtin::Layer:
    need(Feature::OutputLayer, IsEarly);
    need(Feature::PixelLayer, S == Stage::Pixel);
    [[fallthrough]];
  case Builtin::PrimitiveId:
    return need(Feature::Geometry, S == Stage::Pixel);
  case Builtin::ViewportIndex:
    need(Feature::OutputViewport, IsEarly);
    need(Feature::PixelLayer, S == Stage::Pixel);
    return need(Feature::MultiViewport);
  case Builtin::SampleId:
  case Builtin::SamplePosition:
    return need(Feature::SampleShading);
  case Builtin::SampleMask:
    return need(Feature::SampleMask);
  case Builtin::HelperInvocation:
    return need(Feature::HelperInvocation);
  case Builtin::InvocationId:
    return need(Feature::GeometryInvocations, S == Stage::Geometry);
  case Builtin::StencilRef:
    return need(Feature::StencilExport);
  case Builtin::FullyCovered:
    return need(Feature::FullyCovered);
  case Builtin::BaryCoord:
  case Builtin::BaryCoordNoPersp:
    return need(Feature::Barycentrics);
  case Builtin::PrimitiveShadingRate:
    need(Feature::PrimitiveShadingRate);
    [[fallthrough]];
  case Builtin::ShadingRate:
    return need(Feature::ShadingRate);
  case Builtin::SubgroupSize:
  case Builtin::SubgroupInvocationId:
  case Builtin::NumSubgroups:
  case Builtin::SubgroupId:
    return need(Feature::WaveBasic);
  case Builtin::SubgroupEqMask:
  case Builtin::SubgroupGeMask:
  case Builtin::SubgroupGtMask:
  case Builtin::SubgroupLeMask:
  case Builtin::SubgroupLtMask:
    return need(Feature::WaveBallot);
  case Builtin::HitTrianglePositions:
    return need(Feature::PositionFetch);
  default:
    return;
  }
}

void FeatureFinder::addVarying(const Varying &V, bool IsOutput) {
  if (V.isBuiltin()) {
    addBuiltin(V.Builtin, IsOutput);
  } else {
    if (!V.InSnippets)
      addScalar(isFloat(V.Type), getBitWidth(V.Type));
    need(Feature::Varyings16, getBitWidth(V.Type) == 16);
    need(Feature::NoPerspective,
         V.getInterpolation() == Interpolation::NoPerspective);
  }
  need(Feature::Mesh, V.Rate == Rate::Primitive);
  if (IsOutput) {
    need(Feature::GeometryStreams, V.Stream);
    need(Feature::StreamOutput, V.XfbBuffer != Unassigned);
    need(Feature::DualSource, V.BlendIndex);
  } else if (IF.Stage == Stage::Pixel) {
    const bool IsPerVertex =
        V.Interpolation == Interpolation::PerVertex && !V.isBuiltin();
    need(Feature::Barycentrics, IsPerVertex);
    need(Feature::SampleShading,
         !IsPerVertex && V.Sampling == Sampling::Sample);
  }
}

void FeatureFinder::addModes() {
  const Modes &Set = IF.Modes;
  need(Feature::KeepNaNs16, Set.NaNWidths & 16);
  need(Feature::KeepNaNs32, Set.NaNWidths & 32);
  need(Feature::KeepNaNs64, Set.NaNWidths & 64);
  need(Feature::KeepDenormals16, Set.DenormalWidths & 16);
  need(Feature::KeepDenormals32, Set.Denormals == Denormals::Preserve);
  need(Feature::KeepDenormals64, Set.DenormalWidths & 64);
  need(Feature::FlushDenormals32, Set.Denormals == Denormals::Flush);
  need(Feature::MaximalReconvergence, Set.MaximalReconvergence);
  if (hasWorkgroup(IF.Stage)) {
    need(Feature::WaveSize, Set.WaveSize && Env.isVulkan());
    need(Feature::LinearDerivatives,
         Set.Derivatives == DerivativeGroup::Linear);
    need(Feature::QuadDerivatives, Set.Derivatives == DerivativeGroup::Quads);
    need(Feature::WorkgroupSizeIds, Env.has(Native::WorkgroupSizeIds));
  }
  if (IF.Stage != Stage::Pixel)
    return;
  need(Feature::EarlyTests, Set.EarlyTests);
  need(Feature::PostDepthCoverage, Set.PostDepthCoverage);
  if (Set.Interlock != Interlock::None)
    need(Set.Interlock == Interlock::PixelOrdered ||
                 Set.Interlock == Interlock::PixelUnordered
             ? Feature::PixelInterlock
             : Feature::SampleInterlock);
}

/// Comes last, since some of a stage's needs follow from the others.
void FeatureFinder::addStage() {
  for (const Feature F :
       {Feature::WaveVote, Feature::WaveArithmetic, Feature::WaveBallot,
        Feature::WaveShuffle, Feature::WaveRelative, Feature::WaveClustered,
        Feature::WaveQuad})
    need(Feature::WaveBasic, Needs.has(F));
  const bool HasWaves = Needs.has(Feature::WaveBasic);
  // On a device that is not known to have this, a pass has written the size.
  need(Feature::DefaultPointSize,
       IF.Promises.DefaultPointSize &&
           Env.Present.has(Feature::DefaultPointSize) && Env.isVulkan() &&
           is_contained({Stage::Vertex, Stage::Domain, Stage::Geometry},
                        IF.Stage) &&
           IF.findOutput(Builtin::PointSize) == Unassigned);
  switch (IF.Stage) {
  case Stage::Vertex:
    need(Feature::VertexWaves, HasWaves);
    break;
  case Stage::Hull:
  case Stage::Domain:
    need(Feature::Tessellation);
    need(IF.Stage == Stage::Hull ? Feature::HullWaves : Feature::DomainWaves,
         HasWaves);
    break;
  case Stage::Geometry:
    need(Feature::Geometry);
    need(Feature::GeometryInvocations, IF.Modes.Invocations > 1);
    need(Feature::GeometryWaves, HasWaves);
    break;
  case Stage::Pixel:
    need(Feature::PixelWaves, HasWaves);
    break;
  case Stage::Compute:
    need(Feature::Compute);
    break;
  case Stage::Amplification:
  case Stage::Mesh:
    need(Feature::Mesh);
    need(Feature::Amplification, IF.Stage == Stage::Amplification);
    break;
  default:
    need(Feature::RayTracing);
  }
  need(Feature::QueryScenes, Needs.has(Feature::RayQuery));
  need(Feature::PipelineScenes, Needs.has(Feature::RayTracing));
  need(Feature::StreamOutput, Needs.has(Feature::GeometryStreams));
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

void FeatureFinder::addAtomic(OpCode Code, AtomicKind Kind, const Type *T) {
  const bool IsWide = T->getScalarSizeInBits() == 64;
  const bool IsShared = Code == OpCode::SharedAtomic;
  if (!T->isFloatingPointTy())
    return need(IsShared ? Feature::SharedInt64Atomics : Feature::Int64Atomics,
                IsWide);
#define FLOAT_ATOMIC(Operation)                                                \
  Code == OpCode::TexelAtomic ? Feature::ImageFloat32##Operation               \
  : IsShared                  ? (IsWide ? Feature::SharedFloat64##Operation    \
                                        : Feature::SharedFloat32##Operation)   \
                              : (IsWide ? Feature::BufferFloat64##Operation    \
                                        : Feature::BufferFloat32##Operation)
  // A language without atomic loads adds zero.
  if (Kind == AtomicKind::FAdd ||
      (Kind == AtomicKind::Load && !Env.has(Native::AtomicLoads)))
    need(FLOAT_ATOMIC(AtomicAdd));
  else if (Kind == AtomicKind::FMin || Kind == AtomicKind::FMax)
    need(FLOAT_ATOMIC(AtomicMinMax));
  else
    need(FLOAT_ATOMIC(Atomics));
#undef FLOAT_ATOMIC
}

void FeatureFinder::addSampling(const Value *Texture, const Value *Compare,
                                const Value *Coord, const Value *Lod,
                                const Value *Bias) {
  if (!Compare || Env.has(Native::ShadowLod))
    return;
  const Resource *R = getResource(Texture);
  need(Feature::ShadowLod,
       (Lod && getWidth(Coord->getType()) > 2) ||
           (Bias && R && R->Layered && R->Dim != Dimension::D1));
}

void FeatureFinder::addTexelAccess(const CallInst &Call,
                                   Feature WithoutFormat) {
  const Resource *R = getResource(Call.getArgOperand(0));
  if (!R)
    return;
  need(WithoutFormat, R->isStorageImage() && R->Format == ImageFormat::Unknown);
  need(Feature::RobustImages, IF.Promises.RobustAccess &&
                                  R->Dim != Dimension::Buffer &&
                                  Env.has(Feature::RobustImages));
}

/// Flags that are not constant may skip primitives if the device can.
void FeatureFinder::addRayFlags(const Value *Flags) {
  constexpr uint64_t SkipTriangles = 0x100, SkipBoxes = 0x200;
  const auto *Known = dyn_cast<ConstantInt>(Flags);
  need(Feature::RayCulling,
       Known ? (Known->getZExtValue() & (SkipTriangles | SkipBoxes)) != 0
             : Env.has(Feature::RayCulling));
  // Few devices have micromaps, so one must be known to.
  constexpr unsigned TwoStateMicromapsBit = 10;
  const KnownBits Bits = ValueFacts().getInteger(Flags).Bits;
  need(Feature::Micromaps,
       Bits.One[TwoStateMicromapsBit] || (!Bits.Zero[TwoStateMicromapsBit] &&
                                          Env.Present.has(Feature::Micromaps)));
}

void FeatureFinder::addCall(const CallInst &Call, OpCode Code) {
  if (BufferAccessOp::hasCode(Code)) {
    const auto &Access = static_cast<const BufferAccessOp &>(Call);
    const Resource *R = getResource(Access.getBuffer());
    const Type *T = Access.getAccessedType();
    addStorage(
        R ? R->Descriptor : Descriptor::StorageBuffer,
        (T->isArrayTy() ? T->getArrayElementType() : T)->getScalarSizeInBits());
  }
  switch (Code) {
  case OpCode::Handle: {
    const auto &Handle = static_cast<const HandleOp &>(Call);
    if (isa<Constant>(Handle.getIndex()) || Handle.use_empty())
      return;
    const Resource &R = IF.Resources[Handle.getResource()];
    if (const auto F = getIndexingFeature(R.Descriptor, Handle.getNonUniform()))
      need(*F, R.IsArray);
    return;
  }
  case OpCode::BufferAtomic:
    return addAtomic(Code, cast<BufferAtomicOp>(Call).getKind(),
                     Call.getType());
  case OpCode::SharedAtomic:
    return addAtomic(Code, cast<SharedAtomicOp>(Call).getKind(),
                     Call.getType());
  case OpCode::TextureLod:
    return need(Feature::QueryLod);
  // Without these two, the host gives the counts as uniforms.
  case OpCode::TextureLevels:
    return need(Feature::QueryLevels, Env.has(Feature::QueryLevels));
  case OpCode::TextureSamples:
    return need(Feature::QuerySamples, Env.has(Feature::QuerySamples));
  case OpCode::DerivX:
  case OpCode::DerivY:
  case OpCode::Fwidth:
    return need(Feature::FineDerivatives,
                !cast<Constant>(Call.getArgOperand(DerivXOp::GranularityArg))
                     ->isNullValue());
  case OpCode::TexelAtomic:
    need(Feature::ImageAtomics);
    addTexelAccess(Call, Feature::ReadWithoutFormat);
    return addAtomic(Code, cast<TexelAtomicOp>(Call).getKind(), Call.getType());
  case OpCode::TexelLoad:
    return addTexelAccess(Call, Feature::ReadWithoutFormat);
  case OpCode::TexelStore:
    return addTexelAccess(Call, Feature::WriteWithoutFormat);
  case OpCode::Sample: {
    const auto &Sample = static_cast<const SampleOp &>(Call);
    need(Feature::MinLod, Sample.getMinLod());
    return addSampling(Sample.getTexture(), Sample.getCompare(),
                       Sample.getCoord(), nullptr, Sample.getBias());
  }
  case OpCode::SampleLod: {
    const auto &Sample = static_cast<const SampleLodOp &>(Call);
    need(Feature::MinLod, Sample.getMinLod());
    return addSampling(Sample.getTexture(), Sample.getCompare(),
                       Sample.getCoord(), Sample.getLod(), nullptr);
  }
  case OpCode::Gather: {
    const auto &Gather = cast<GatherOp>(Call);
    need(Feature::Gather);
    return need(Feature::GatherOffsets,
                Gather.getOffsets() ||
                    (Gather.getOffset() && !isa<Constant>(Gather.getOffset())));
  }
  case OpCode::Barrier: {
    const auto &Barrier = cast<BarrierOp>(Call);
    need(Feature::Images,
         Barrier.getMemory() != Scope::None &&
             (Barrier.getClasses() & (BufferMemory | ImageMemory)));
    return need(Feature::WaveBasic, Barrier.getExecution() == Scope::Subgroup ||
                                        Barrier.getMemory() == Scope::Subgroup);
  }
  case OpCode::Clock:
    return need(cast<ClockOp>(Call).getScope() == Scope::Device
                    ? Feature::DeviceClock
                    : Feature::WaveClock);
  case OpCode::EmitVertex:
  case OpCode::EndPrimitive:
    return need(Feature::GeometryStreams,
                !cast<Constant>(Call.getArgOperand(0))->isNullValue());
  case OpCode::WaveReduce:
    return need(cast<WaveReduceOp>(Call).getCluster()
                    ? Feature::WaveClustered
                    : Feature::WaveArithmetic);
  case OpCode::TraceRay:
    return addRayFlags(cast<TraceRayOp>(Call).getFlags());
  case OpCode::HitTrace:
    return addRayFlags(cast<HitTraceOp>(Call).getFlags());
  case OpCode::HitMiss:
    return addRayFlags(cast<HitMissOp>(Call).getFlags());
  case OpCode::QueryStart:
    return addRayFlags(cast<QueryStartOp>(Call).getFlags());
  default:
    return;
  }
}

/// Whether \p T, or what it holds, has scalars of fewer than 32 bits.
static bool isNarrow(const Type *T) {
  const unsigned Bits =
      (T->isArrayTy() ? T->getArrayElementType() : T)->getScalarSizeInBits();
  return Bits == 8 || Bits == 16;
}

void FeatureFinder::addDeclaration(const Function &F, OpCode Code) {
  switch (Code) {
#define SHADER_OP_FEATURE(Name, Needed)                                        \
  case OpCode::Name: /* NOLINT(bugprone-branch-clone) */                       \
    need(Feature::Needed);                                                     \
    break;
#include "shaderopt/IR/Ops.def"
  default:
    break;
  }
  const ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
  need(Feature::Sparse, F.getReturnType()->isStructTy());
  if (isWaveOp(Code, F) && F.arg_size())
    need(Feature::WaveTypes,
         isNarrow(Types[1]) || Types[1]->isIntOrIntVectorTy(64));
}

void FeatureFinder::addOperation(const Function &F, OpCode Code) {
  addDeclaration(F, Code);
  const ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
  // These are the bulk of most shaders, and their calls need nothing more.
  if (getOpInfo(Code).Effect == Effect::Pure ||
      is_contained(VaryingAccessOp::Codes, Code) ||
      ((Code == OpCode::BufferLoad || Code == OpCode::BufferStore) &&
       none_of(Types, isNarrow)))
    return;
  for (const User *Call : F.users())
    addCall(*cast<CallInst>(Call), Code);
}

FeatureSet FeatureFinder::run() {
  addTypes();
  for (const Function &F : M)
    if (const OpCode Code = getOpCode(F);
        Code != OpCode::None && !F.use_empty())
      addOperation(F, Code);
  if (!Env.has(Native::ShaderInterface))
    return Needs;

  const BitVector Resources = findUsedResources(M, IF);
  for (const unsigned Index : Resources.set_bits())
    addResource(IF.Resources[Index]);
  const BitVector Inputs = findUsedInputs(M, IF);
  for (const unsigned Index : Inputs.set_bits())
    addVarying(IF.Inputs[Index], /*IsOutput=*/false);
  for (const Varying &V : IF.Outputs)
    addVarying(V, /*IsOutput=*/true);
  addModes();
  spirv::addDeclaredFeatures(IF.SPIRV.Words, Needs);
  addStage();
  // It takes an extension only where the user has asked for that.
  need(Feature::Precise, Env.has(Feature::Precise));
  return Needs;
}

FeatureSet FeatureFinder::runOn(const Instruction &I) {
  addType(I.getType());
  for (const Value *Operand : I.operands())
    addType(Operand->getType());
  if (const auto *Op = dyn_cast<ShaderOp>(&I)) {
    addDeclaration(*Op->getCalledFunction(), getOpCode(Op));
    addCall(*Op, getOpCode(Op));
  }
  if (const Resource *R = getResource(&I))
    addResource(*R);
  else if (const auto *Load = dyn_cast<InputLoadOp>(&I))
    addVarying(IF.Inputs[Load->getVarying()], /*IsOutput=*/false);
  else if (const auto *Store = dyn_cast<OutputStoreOp>(&I))
    addVarying(IF.Outputs[Store->getVarying()], /*IsOutput=*/true);
  return Needs;
}

Error shaderopt::checkNeeds(const Module &M, const Interface &IF,
                            const Environment &Env, const FeatureSet &Needs,
                            function_ref<Error(const FeatureSet &)> Check) {
  Error E = Check(Needs);
  if (!E)
    return E;
  // The first instruction with the very same error is the best place.
  const Refusal Cause = Refusal::of(std::move(E));
  const Instruction *First = nullptr;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (!I.getDebugLoc())
        continue;
      const std::string Own =
          toString(Check(FeatureFinder(M, IF, Env).runOn(I)));
      if (Own == Cause.Message)
        return atSourceOf(I, Cause.toError());
      if (!First && !Own.empty())
        First = &I;
    }
  return First ? atSourceOf(*First, Cause.toError()) : Cause.toError();
}

FeatureSet shaderopt::findRequiredFeatures(const Module &M, const Interface &IF,
                                           const Environment &Env) {
  FeatureSet Needs = FeatureFinder(M, IF, Env).run();
  Needs.set(Env.Basics, false);
  return Needs;
}
