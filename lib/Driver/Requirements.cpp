//===- Requirements.cpp - What the output needs of a device ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps SPIR-V's capabilities and extensions as the Vulkan specification's
/// appendix on the SPIR-V environment does.
///
//===----------------------------------------------------------------------===//

#include "Requirements.h"
#include "BlockLayouts.h"
#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using spirv::ParsedInstruction;
using spv::Op;

namespace {
struct VulkanExtension {
  StringLiteral SPIRVName;
  StringLiteral Name;
  /// The first version that has it without an extension.
  std::optional<API> Core;
};
} // namespace

/// Any other `SPV_X` needs `VK_X` in every version.
// clang-format off
static constexpr VulkanExtension VulkanExtensions[] = {
    {"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation", API::Vulkan13},
    {"SPV_EXT_descriptor_indexing",         "VK_EXT_descriptor_indexing",                API::Vulkan12},
    {"SPV_EXT_fragment_fully_covered",      "VK_EXT_conservative_rasterization",         {}},
    {"SPV_EXT_fragment_invocation_density", "VK_EXT_fragment_density_map",               {}},
    {"SPV_EXT_shader_atomic_float_add",     "VK_EXT_shader_atomic_float",                {}},
    {"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2",               {}},
    {"SPV_EXT_shader_image_int64",          "VK_EXT_shader_image_atomic_int64",          {}},
    {"SPV_EXT_shader_viewport_index_layer", "VK_EXT_shader_viewport_index_layer",        API::Vulkan12},
    {"SPV_KHR_16bit_storage",               "VK_KHR_16bit_storage",                      API::Vulkan11},
    {"SPV_KHR_8bit_storage",                "VK_KHR_8bit_storage",                       API::Vulkan12},
    {"SPV_KHR_device_group",                "VK_KHR_device_group",                       API::Vulkan11},
    {"SPV_KHR_float_controls",              "VK_KHR_shader_float_controls",              API::Vulkan12},
    {"SPV_KHR_float_controls2",             "VK_KHR_shader_float_controls2",             {}},
    {"SPV_KHR_integer_dot_product",         "VK_KHR_shader_integer_dot_product",         API::Vulkan13},
    {"SPV_KHR_maximal_reconvergence",       "VK_KHR_shader_maximal_reconvergence",       {}},
    {"SPV_KHR_multiview",                   "VK_KHR_multiview",                          API::Vulkan11},
    {"SPV_KHR_non_semantic_info",           "VK_KHR_shader_non_semantic_info",           API::Vulkan13},
    {"SPV_KHR_physical_storage_buffer",     "VK_KHR_buffer_device_address",              API::Vulkan12},
    {"SPV_KHR_post_depth_coverage",         "VK_EXT_post_depth_coverage",                {}},
    {"SPV_KHR_quad_control",                "VK_KHR_shader_quad_control",                {}},
    {"SPV_KHR_ray_tracing",                 "VK_KHR_ray_tracing_pipeline",               {}},
    {"SPV_KHR_shader_draw_parameters",      "VK_KHR_shader_draw_parameters",             API::Vulkan11},
    {"SPV_KHR_subgroup_rotate",             "VK_KHR_shader_subgroup_rotate",             {}},
    {"SPV_KHR_terminate_invocation",        "VK_KHR_shader_terminate_invocation",        API::Vulkan13},
    {"SPV_KHR_vulkan_memory_model",         "VK_KHR_vulkan_memory_model",                API::Vulkan12},
};
// clang-format on

static void addOnce(StringRef Name, std::vector<std::string> &Names) {
  const auto Place = lower_bound(Names, Name);
  if (Place == Names.end() || *Place != Name)
    Names.insert(Place, Name.str());
}

static void addExtension(StringRef Name, Requirements &Needs) {
  addOnce(Name, Needs.Extensions);
}

/// \p Capability is the one that needs \p F, if any does.
static void addFeature(Feature F, Requirements &Needs,
                       StringRef Capability = "") {
  Needs.Features.set(F);
  StringRef Pattern = FeatureTable[static_cast<size_t>(F)].VulkanName;
  const bool Varies = Pattern.consume_back("*");
  std::string Name = (Pattern + (Varies ? Capability : "")).str();
  if (Name.empty())
    return;
  Name[0] = toLower(Name[0]);
  addOnce(Name, Needs.VulkanFeatures);
}

static void addVulkanExtension(StringRef SPIRVName, API Version,
                               Requirements &Needs) {
  const auto *Known = find_if(VulkanExtensions, [&](const VulkanExtension &E) {
    return E.SPIRVName == SPIRVName;
  });
  if (Known == std::end(VulkanExtensions))
    addExtension("VK_" + SPIRVName.split('_').second.str(), Needs);
  else if (!Known->Core || Version < *Known->Core)
    addExtension(Known->Name, Needs);
}

namespace {
/// A feature that no SPIR-V extension announces, and the extension that has it.
struct FeatureExtension {
  shaderopt::Feature Feature;
  StringLiteral Name;
  std::optional<API> Core;
};
} // namespace

// clang-format off
static constexpr FeatureExtension FeatureExtensions[] = {
    {Feature::Float16,         "VK_KHR_shader_float16_int8",            API::Vulkan12},
    {Feature::FloatAtomics,    "VK_EXT_shader_atomic_float",            {}},
    {Feature::GeometryStreams, "VK_EXT_transform_feedback",             {}},
    {Feature::Int64Atomics,    "VK_KHR_shader_atomic_int64",            API::Vulkan12},
    {Feature::Int8,            "VK_KHR_shader_float16_int8",            API::Vulkan12},
    {Feature::RayQuery,        "VK_KHR_acceleration_structure",         {}},
    {Feature::RayTracing,      "VK_KHR_acceleration_structure",         {}},
    {Feature::ScalarLayout,    "VK_EXT_scalar_block_layout",            API::Vulkan12},
    {Feature::Std430Uniforms,  "VK_KHR_uniform_buffer_standard_layout", API::Vulkan12},
    {Feature::StreamOutput,    "VK_EXT_transform_feedback",             {}},
    {Feature::WaveTypes,       "VK_KHR_shader_subgroup_extended_types", API::Vulkan12},
};
// clang-format on

static void addCapability(uint32_t Capability, Requirements &Needs) {
  const StringRef Name =
      spirv::enumerantName(spirv::OperandKind::Capability, Capability);
  for (const FeatureInfo &Info : FeatureTable)
    if (is_contained(split(Info.Capabilities, ' '), Name))
      addFeature(Info.Feature, Needs, Name);
}

static const ParsedInstruction &typeOf(const spirv::Binary &Module,
                                       uint32_t Value) {
  return *Module.definition(Module.definition(Value)->ResultType);
}

/// Vulkan has a feature for each kind of memory, type and operation.
static void addAtomic(const spirv::Binary &Module, const ParsedInstruction &I,
                      Requirements &Needs) {
  const ArrayRef<uint32_t> Pointer = typeOf(Module, I.operands()[0]).operands();
  const ParsedInstruction &Type = *Module.definition(Pointer[1]);
  const bool IsFloat = Type.opcode() == Op::OpTypeFloat;
  const unsigned Width = Type.operands()[0];
  if (!IsFloat && Width != 64)
    return;

  StringRef Memory = "Buffer", Operation = "Atomics";
  if (spv::StorageClass(Pointer[0]) == spv::StorageClass::Image)
    Memory = "Image";
  else if (spv::StorageClass(Pointer[0]) == spv::StorageClass::Workgroup)
    Memory = "Shared";
  if (I.opcode() == Op::OpAtomicFAddEXT)
    Operation = "AtomicAdd";
  else if (is_contained({Op::OpAtomicFMinEXT, Op::OpAtomicFMaxEXT}, I.opcode()))
    Operation = "AtomicMinMax";
  else if (IsFloat)
    addFeature(Feature::FloatAtomics, Needs);
  addOnce(formatv("shader{0}{1}{2}{3}", Memory, IsFloat ? "Float" : "Int",
                  Width, Operation)
              .str(),
          Needs.VulkanFeatures);
}

static void addWaveOperation(const spirv::Binary &Module,
                             const ParsedInstruction &I, Requirements &Needs) {
  const ParsedInstruction *Type = I.opcode() == Op::OpGroupNonUniformAllEqual
                                      ? &typeOf(Module, I.operands()[1])
                                      : Module.definition(I.ResultType);
  if (Type->opcode() == Op::OpTypeVector)
    Type = Module.definition(Type->operands()[0]);
  if ((Type->opcode() == Op::OpTypeInt && Type->operands()[0] != 32) ||
      (Type->opcode() == Op::OpTypeFloat && Type->operands()[0] == 16))
    addFeature(Feature::WaveTypes, Needs);
}

static void addInstruction(const spirv::Binary &Module,
                           const ParsedInstruction &I, Requirements &Needs) {
  const StringRef Name = I.Info->name();
  if (I.opcode() == Op::OpCapability) {
    addCapability(I.operands().front(), Needs);
  } else if (Name.starts_with("OpAtomic")) {
    addAtomic(Module, I, Needs);
  } else if (Name.starts_with("OpGroupNonUniform")) {
    addWaveOperation(Module, I, Needs);
  } else if (I.opcode() == Op::OpReadClockKHR) {
    const auto Scope =
        spv::Scope(Module.definition(I.operands()[0])->operands()[0]);
    addOnce(Scope == spv::Scope::Device ? "shaderDeviceClock"
                                        : "shaderSubgroupClock",
            Needs.VulkanFeatures);
  }
}

Error shaderopt::addSPIRVRequirements(ArrayRef<uint8_t> Bytes,
                                      const Environment &Env,
                                      Requirements &Needs) {
  Expected<spirv::Binary> Module = spirv::Binary::parse(Bytes);
  if (!Module)
    return Module.takeError();
  for (const ParsedInstruction &I : Module->instructions()) {
    if (I.opcode() == Op::OpExtension && Env.isVulkan())
      addVulkanExtension(spirv::decodeString(I.operands()), Env.API, Needs);
    else if (I.opcode() == Op::OpCapability || Env.API != API::OpenCL)
      addInstruction(*Module, I, Needs);
  }
  if (!Env.isVulkan())
    return Error::success();

  if (const std::optional<Feature> Layout = findLayoutFeature(*Module))
    addFeature(*Layout, Needs);
  for (const FeatureExtension &E : FeatureExtensions)
    if (Needs.Features.has(E.Feature) && (!E.Core || Env.API < *E.Core))
      addExtension(E.Name, Needs);
  return Error::success();
}

void shaderopt::addInterfaceRequirements(const Interface &IF,
                                         ArrayRef<ResourceUsage> Usage,
                                         Requirements &Needs) {
  // Vulkan asks whether a resource is declared writable, not if it is written.
  for (auto [R, Use] : zip_equal(IF.Resources, Usage)) {
    const bool Writable = R.isStorageImage() || (R.isBuffer() && R.Writable);
    if (Use.Declared && Writable && IF.Stage <= Stage::Pixel)
      addFeature(IF.Stage == Stage::Pixel ? Feature::PixelStores
                                          : Feature::VertexStores,
                 Needs);
  }
  if (any_of(IF.Outputs, [](const Varying &V) { return V.BlendIndex != 0; }))
    addFeature(Feature::DualSource, Needs);
  if (IF.Modes.MaximalReconvergence)
    addFeature(Feature::MaximalReconvergence, Needs);
  if (IF.Stage == Stage::Amplification)
    addOnce("taskShader", Needs.VulkanFeatures);
  if (IF.findOutput(Builtin::PrimitiveShadingRate) != Unassigned)
    addOnce("primitiveFragmentShadingRate", Needs.VulkanFeatures);
}

void shaderopt::addGLSLRequirements(StringRef Source, Requirements &Needs) {
  for (StringRef Line : split(Source, '\n'))
    if (Line.consume_front("#extension ") && Line.ends_with("require"))
      addExtension(Line.split(':').first.trim(), Needs);
}

Error shaderopt::checkRequirements(const Requirements &Needs,
                                   const Environment &Env) {
  SmallVector<StringRef> Lacking;
  for (const FeatureInfo &Info : FeatureTable)
    if (Needs.Features.has(Info.Feature) && !Env.has(Info.Feature))
      Lacking.push_back(Info.Name);
  if (Lacking.empty())
    return Error::success();
  return makeError("the shader needs what --feature turns off: {0}",
                   join(Lacking, ", "));
}
